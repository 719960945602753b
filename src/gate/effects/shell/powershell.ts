import type { Text } from '../unknown';
import { runBash } from './bash';
import type { Shell } from './shell';

export const isPowerShell = (source: string): boolean => /^\(?[A-Z][a-z]+-[A-Z]/.test(source);
export const runPowerShell = (source: string, shell: Shell): Text => runBash(source.replaceAll('\\', '/'), shell, undefined);
