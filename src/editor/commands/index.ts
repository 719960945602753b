// The entry of the bundle that is loaded on demand.
import type { DoctorPage } from '../doctor-page';
import type { Window } from '../window';
import { anchorCommands } from './anchors';
import { doctorCommands } from './doctor';
import { evaluatorCommands } from './evaluator';
import { formingCommands } from './forming';
import { historyCommands } from './history';
import { modelCommands } from './models';
import { obey } from './panel-messages';
import { portableCommands } from './portable';
import { setupCommands } from './setup';
import { tasteCommands } from './taste';
import { viewCommands } from './views';

const commandsOf = (window: Window, doctorPage: DoctorPage) => ({
  ...anchorCommands(window), ...setupCommands(window), ...viewCommands(window), ...doctorCommands(window, doctorPage), ...modelCommands,
  ...tasteCommands(window), ...historyCommands(window), ...portableCommands(window), ...formingCommands(window), ...evaluatorCommands(window),
});
export type Commands = ReturnType<typeof commandsOf>;

export function controlsOf(window: Window, doctorPage: DoctorPage) {
  const commands = commandsOf(window, doctorPage);
  return { commands, obey: (message: unknown) => obey(window, commands, message) };
}
