// The process that drives the browser. Nothing else loads playwright-core.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright-core';
import { messageOf } from '../../../platform/files';
import { clip, oneLine } from '../../../platform/text';
import { Action, type Seen } from '../artifacts/artifact';
import type { FromBrowser, ToBrowser } from '../artifacts/page';
import { fence } from './fence';
import { Visit } from './visit';

const ACTION_MS = 10_000;
const NAVIGATION_MS = 20_000;
/** A script that never yields holds up calls that have no time limit of their own. */
const FROZEN_MS = 60_000;
const CLOSING_MS = 3000;

let browser: Browser | undefined;
let visit: Visit | undefined;

/** Each launch makes a new profile, and removes it at the end. */
async function open(program: string, url: string): Promise<Visit> {
  // Chromium's sandbox refuses to run as root.
  browser = await chromium.launch({ executablePath: program, args: await fence(new URL(url)), chromiumSandbox: process.getuid?.() !== 0 });
  const context = await browser.newContext({ viewport: { width: 1024, height: 700 }, acceptDownloads: false });
  context.setDefaultTimeout(ACTION_MS);
  context.setDefaultNavigationTimeout(NAVIGATION_MS);
  return new Visit(context, url);
}

async function obey(message: ToBrowser): Promise<Seen | undefined> {
  if ('program' in message) visit = await open(message.program, message.url);
  return Promise.race([visit?.act('program' in message ? Action.parse({ do: 'navigate' }) : message), sleep(FROZEN_MS, { text: 'The page has frozen.' })]);
}

process.on('message', (message: ToBrowser) => void obey(message)
  .catch((error: unknown): FromBrowser => ({ error: clip(oneLine(messageOf(error)), 300) }))
  .then((reply) => process.connected && process.send?.(reply)));

// On exit, the library kills a browser that has not closed.
process.on('disconnect', () => void Promise.race([browser?.close(), sleep(CLOSING_MS)]).finally(() => process.exit()));
