// The webview's tie to its window.
import type { PanelMessage, Ready } from '../src/protocol';

/** Whether each section that the user has toggled is open, by its title. */
type Folds = Record<string, boolean>;

declare function acquireVsCodeApi(): { postMessage(message: PanelMessage | Ready): void; getState(): Folds | undefined; setState(folds: Folds): void };
const host = acquireVsCodeApi();

export const send = (message: PanelMessage | Ready): void => host.postMessage(message);

/** A hidden view is destroyed, so the editor keeps these. */
export const isOpen = (title: string): boolean | undefined => host.getState()?.[title];
export const setOpen = (title: string, open: boolean): void => host.setState({ ...host.getState(), [title]: open });
