import { evidenceLine } from '../../wording/taste';
import { pick } from './dialog';
import type { Window } from '../window';

export function tasteCommands(window: Window) {
  const settling = (op: 'confirm' | 'dismiss') => async () => {
    const proposals = (await window.snapshot()).taste?.proposals ?? [];
    const choices = proposals.map((habit) => ({ value: habit.id, label: habit.statement, description: evidenceLine(habit) }));
    const id = await pick(proposals.length > 0 ? `Habit to ${op}` : 'No habit is proposed here', choices);
    if (id) await window.settleTaste({ op, id });
  };
  return { confirmHabit: settling('confirm'), dismissHabit: settling('dismiss') };
}
