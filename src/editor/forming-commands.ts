import type { Window } from './window';

export const formingCommands = (window: Window) => (void window, {});
