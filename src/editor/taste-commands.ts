import type { Window } from './window';

export const tasteCommands = (window: Window) => (void window, {});
