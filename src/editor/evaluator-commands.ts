import type { Window } from './window';

export const evaluatorCommands = (window: Window) => (void window, {});
