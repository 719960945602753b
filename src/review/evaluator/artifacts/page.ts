// A web page. The browser and its library live in a process of their own, which ends when we let go of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { BUNDLE } from '../../../platform/bundle';
import type { Action, Artifact, Seen } from './artifact';

export type ToBrowser = { program: string; url: string } | Action;
export type FromBrowser = Seen | { error: string };

const GUIDE = `The artifact is a web page in a real browser, shown to you as its accessibility tree with what changed and any console errors. \
The actions are: "navigate" to a "path"; "click", "fill" with "text" or "select" the option "text", each on the element with that "role" and "name" \
("index" picks among equals, from 0); "press" the key "text", such as Enter; "read" the page again, or its part number "index" if it is long; \
"source", for its HTML, likewise; and "screenshot", which is kept for the developer.`;

export function page(url: string, program: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Artifact {
  const child = spawn(process.execPath, [path.join(BUNDLE, 'browser.js')], {
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, cwd: path.parse(BUNDLE).root, stdio: ['ignore', 'ignore', 'ignore', 'ipc'], windowsHide: true,
  });
  const ended = new Promise<void>((resolve) => child.on('exit', () => resolve()).on('error', () => resolve()));

  async function send(message: ToBrowser): Promise<Seen> {
    child.send(message);
    const [reply] = await Promise.race([once(child, 'message', { signal }), ended]) as FromBrowser[] | undefined ?? [];
    if (!reply || 'error' in reply) throw new Error(`The browser, ${program}, failed: ${reply?.error ?? 'it ended without a word.'}`);
    return reply;
  }

  return {
    use: { guide: GUIDE, act: send },
    open: async () => ({ did: `open ${url}`, ...await send({ program, url }) }),
    close: () => (child.connected && child.disconnect(), ended),
  };
}
