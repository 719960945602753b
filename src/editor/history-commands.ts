import type { Window } from './window';

export const historyCommands = (window: Window) => (void window, {});
