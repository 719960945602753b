import { askerOf } from '../monitor/clients/start';
import { Home } from '../platform/home';

export const home = new Home();
export const here = (): { folder: string } => ({ folder: process.cwd() });
export const request = askerOf(home);

/** For work that grows with the store. The user sees that it is under way, and can press Ctrl-C. */
export const requestPatiently = askerOf(home, 30 * 60_000);
