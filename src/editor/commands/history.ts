import { answeredLine, ColdStart, learnedLine, TOO_SHORT } from '../../monitor/clients/cold-start';
import { Home } from '../../platform/home';
import { ANSWERS } from '../../taste/history/situations';
import type { Window } from '../window';
import { announce, decide, progress } from './dialog';

export async function learnHistory(window: Window): Promise<void> {
  const coldStart = new ColdStart(new Home(), window.requireFolder());
  const learned = await progress('Learning from git history', (report, signal) => coldStart.learn({ report, signal }));
  if (learned) announce([learnedLine(learned), ...learned.gaps].join(' '));
}

export async function bootstrap(window: Window): Promise<void> {
  const coldStart = new ColdStart(new Home(), window.requireFolder());
  const offer = await progress('Finding situations in this repository', (report, signal) => coldStart.offer({ report, signal }));
  if (!offer) return;
  const { situations, resolve } = offer;
  const open = situations.filter(({ answer }) => !answer);
  for (const [index, situation] of open.entries()) {
    const { question, code, instead } = situation;
    // A quick pick cannot show several lines of code.
    const lines = [`${index + 1} of ${open.length}: ${question}`, code, ...(instead ? ['\nbecame\n', instead] : [])];
    const chosen = await decide(lines, ANSWERS.fine, ANSWERS.avoid, 'Skip');
    if (!chosen) break;
    if (chosen !== 'Skip') await resolve(situation, chosen === ANSWERS.fine ? 'fine' : 'avoid');
  }
  announce(situations.length === 0 ? TOO_SHORT : answeredLine(situations));
}
