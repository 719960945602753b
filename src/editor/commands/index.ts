// The entry of the bundle that is loaded on demand.
import type { DoctorPage } from '../doctor-page';
import type { Window } from '../window';
import { anchorCommands } from './anchors';
import { evaluatorCommands } from './evaluator';
import { obey } from './panel-messages';
import { setupCommands } from './setup';
import { tasteCommands } from './taste';
import { viewCommands } from './views';

const commandsOf = (window: Window, doctorPage: DoctorPage) => ({
  ...anchorCommands(window), ...setupCommands(window), ...viewCommands(window), ...tasteCommands(window), ...evaluatorCommands(window),
  // Each of these brings much code of its own.
  doctor: async () => (await import('./doctor')).doctor(window, doctorPage),
  models: async () => (await import('./models')).models(),
  learnHistory: async () => (await import('./history')).learnHistory(window),
  bootstrap: async () => (await import('./history')).bootstrap(window),
  importHistory: async () => (await import('./conversations')).importHistory(window),
  exportDouble: async (file?: unknown) => (await import('./portable')).portableCommands(window).exportDouble(file),
  importDouble: async (file?: unknown, borrowed?: unknown) => (await import('./portable')).portableCommands(window).importDouble(file, borrowed),
});
export type Commands = ReturnType<typeof commandsOf>;

export function controlsOf(window: Window, doctorPage: DoctorPage) {
  const commands = commandsOf(window, doctorPage);
  return { commands, obey: (message: unknown) => obey(window, commands, message) };
}
