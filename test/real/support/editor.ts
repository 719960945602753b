import { onTestFinished } from 'vitest';
import { Editor } from './code-server';
import { Developer } from './developer';

export * from './code-server';

/** Both end with the test. */
export async function userWithEditor(files?: Record<string, string>, options?: { askForTrust: boolean }) {
  const user = new Developer(files);
  const editor = new Editor(user.env);
  onTestFinished(() => editor.stop());
  await editor.start(options);
  return { user, editor };
}
