import { createRequire } from 'node:module';
import path from 'node:path';
import { BUNDLE } from '../platform/bundle';
import type * as Bundle from './commands';
import type { DoctorPage } from './doctor-page';
import type { Window } from './window';

export type Controls = () => ReturnType<typeof Bundle.controlsOf>;

/** What answers the user is a bundle of its own, many times the size of the rest, and is loaded by the first command or click. */
export function onDemand(window: Window, doctorPage: DoctorPage): Controls {
  let controls: ReturnType<Controls> | undefined;
  const file = path.join(BUNDLE, 'commands.js');
  return () => (controls ??= (createRequire(file)(file) as typeof Bundle).controlsOf(window, doctorPage));
}
