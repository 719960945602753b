import type { Window } from './window';

export const profileCommands = (window: Window) => (void window, {});
