// The hook and the launcher for cmd and PowerShell. They are batch files, which no execution policy stops.
import os from 'node:os';
import { inside } from '../../platform/files';
import { HOOK_FAULTS, NO_RUNTIME, NODE_VARIABLES } from './script-parts';

const escaped = (text: string): string => text.replaceAll('%', '%%');

/** cmd reads a batch file in the console's code page. So the user's name is left to a variable, and other accents switch to UTF-8. */
function findNode(): string[] {
  const inProfile = inside(os.homedir(), process.execPath)?.replaceAll('/', '\\');
  const recorded = inProfile === undefined ? escaped(process.execPath) : `%USERPROFILE%\\${escaped(inProfile)}`;
  return [
    ...(/[^ -~]/.test(recorded) ? ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul'] : []),
    `set "node=${recorded}"`,
    // A bare `node` would be looked for in the project first.
    'if not exist "%node%" for %%n in (node.exe) do set "node=%%~$PATH:n"',
    'set "ELECTRON_RUN_AS_NODE=1"',
  ];
}

const batch = (lines: string[]): string => ['@echo off', 'setlocal DisableDelayedExpansion', ...findNode(), ...lines, ''].join('\r\n');

export const batchHook = (build: string): string => batch([
  'rem Hands an event to the monitor of CodeDouble. Written by "codedouble connect".',
  ...NODE_VARIABLES.map((name) => `set "${name}="`),
  'set "CODEDOUBLE_HOME=%~dp0"',
  `if not defined node (>"%~dp0fault" echo ${HOOK_FAULTS.noNode}& exit /b 0)`,
  `"%node%" "%~dp0runtime\\${build}\\hook.js" %1 2>nul || >"%~dp0fault" echo ${HOOK_FAULTS.broken}`,
  'exit /b 0',
]);

export const batchLauncher = (build: string): string => batch([
  'if not defined CODEDOUBLE_HOME set "CODEDOUBLE_HOME=%~dp0.."',
  `if not exist "%~dp0..\\runtime\\${build}\\cli.js" (>&2 echo ${NO_RUNTIME}& exit /b 2)`,
  `"%node%" "%~dp0..\\runtime\\${build}\\cli.js" %*`,
]);
