import type { Window } from './window';

export const portableCommands = (window: Window) => (void window, {});
