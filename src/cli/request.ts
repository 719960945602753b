import { askerOf } from '../monitor/start';
import { Home } from '../platform/home';

export const home = new Home();
export const here = (): { folder: string } => ({ folder: process.cwd() });
export const request = askerOf(home);
