// `vscode:uninstall`: the editor runs this under plain Node, at its next start after an uninstall, and allows it five seconds.
import path from 'node:path';
import { stopMonitor } from '../monitor/clients/client';
import { disconnect, setMode } from '../monitor/setup';
import { BUNDLE } from '../platform/bundle';
import { messageOf } from '../platform/files';
import { Home } from '../platform/home';
import { anotherEditorHasCopy } from './other-copies';

async function uninstall(): Promise<void> {
  if (anotherEditorHasCopy(path.dirname(BUNDLE))) return;
  try {
    // Installing again connects them again.
    await disconnect([], new Home(), false);
  } catch (error) {
    // Hooks that cannot be taken out of a broken settings file must not go on denying.
    await setMode('off');
    throw error;
  } finally {
    await stopMonitor(new Home());
  }
}

uninstall().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
