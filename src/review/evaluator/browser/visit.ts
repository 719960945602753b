// What a user does on a page, and what they then see.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Locator, Page, Request } from 'playwright-core';
import { messageOf } from '../../../platform/files';
import { clip } from '../../../platform/text';
import { redact, redactAndClip } from '../../../store/redact';
import { type Action, OBSERVATION_LENGTH, OFF_ORIGIN, type Seen, within } from '../artifacts/artifact';

const QUIET_MS = 400;
const SETTLE_MS = 4000;
const MAX_EVENTS = 12;
const MAX_PAGE = 300_000;
const CHANGES_LENGTH = 1500;
const MAX_SCREENSHOT_BYTES = 200_000;
const INPUTS = ['click', 'fill', 'select', 'press'];

interface State {
  tree: string;
  html: string;
}

function partOf(text: string, index: number): string {
  const parts = Math.ceil(text.length / OBSERVATION_LENGTH);
  return text.slice(index * OBSERVATION_LENGTH, (index + 1) * OBSERVATION_LENGTH) + (parts > 1 ? `\n[Parts 0 to ${parts - 1} can be read.]` : '');
}

function changes(before: State, after: State): string[] {
  if (before.tree === after.tree) return [before.html === after.html ? 'Nothing changed on the page.' : "The page's markup changed, but not its text."];
  const only = (title: string, here: State, there: State): string[] => {
    const known = new Set(there.tree.split('\n'));
    const lines = here.tree.split('\n').filter((line) => !known.has(line));
    return lines.length > 0 ? [title, clip(lines.join('\n'), CHANGES_LENGTH)] : [];
  };
  return ['The page changed.', ...only('New:', after, before), ...only('Gone:', before, after)];
}

export class Visit {
  private readonly events = new Set<string>();
  private readonly loading = new Set<Request>();
  private state: State = { tree: '', html: '' };
  /** The last that was seen on the origin. */
  private address?: string;

  constructor(private readonly context: BrowserContext, private readonly base: string) {
    const outside = (url: string): boolean => /^(http|ws)/.test(url) && !within(base, url.replace(/^ws/, 'http'));
    const blocked = (url: string): void => this.note(`Blocked by the evaluator, as it lies outside the origin: ${new URL(url).origin}`);
    context.on('request', (request) => (outside(request.url()) ? blocked(request.url()) : this.loading.add(request)));
    context.on('requestfinished', (request) => this.loading.delete(request)).on('requestfailed', (request) => this.loading.delete(request));
    context.on('response', (response) => response.status() >= 400 && !response.url().endsWith('/favicon.ico')
      && this.note(`HTTP ${response.status()} for ${response.request().method()} ${new URL(response.url()).pathname}`));
    // A failed load is told above, where one of the fence's making is known for that.
    context.on('console', (message) => message.type() === 'error' && !/^Failed to load resource|ERR_(PROXY|TUNNEL|SOCKET)_/.test(message.text())
      && this.note(`Console error: ${message.text()}`));
    context.on('weberror', (error) => this.note(`Uncaught error: ${error.error().message}`));
    context.on('dialog', (dialog) => (this.note(`A dialog was shown and accepted: ${dialog.message()}`), dialog.accept().catch(() => undefined)));
    context.on('page', (page) => page
      .on('websocket', (socket) => outside(socket.url()) && blocked(socket.url()))
      .on('download', (download) => this.note(`A download was offered and not saved: ${download.suggestedFilename()}`)));
  }

  async act(action: Action): Promise<Seen> {
    const page = await this.front();
    const refusal = await this.perform(page, action).catch((error: unknown) => void this.note(
      `The action failed: ${/net::ERR_\w+/.exec(messageOf(error))?.[0] ?? 'the element or key could not be used, or the page took too long'}.`));
    if (refusal) return { text: refusal };
    const deadline = Date.now() + SETTLE_MS;
    do await sleep(QUIET_MS);
    while (this.loading.size > 0 && Date.now() < deadline);
    // A stream never ends, and need not be waited for again.
    this.loading.clear();
    return this.look(action).catch(() => ({ text: [...this.told(), 'The page could not be read: it is still loading or does not respond.'].join('\n') }));
  }

  private note(event: string): void {
    if (this.events.size < MAX_EVENTS) this.events.add(redactAndClip(event, 300));
  }

  private told(): string[] {
    const events = [...this.events];
    this.events.clear();
    return events;
  }

  /** Why it was not done, if it was not. */
  private async perform(page: Page, action: Action): Promise<string | void> {
    const { do: verb, text } = action;
    if (verb === 'request') return 'Not done: a page takes no requests.';
    if (verb === 'press') return page.keyboard.press(text);
    if (verb === 'navigate') {
      const url = within(this.base, action.path);
      return url ? void await page.goto(url.href, { waitUntil: 'domcontentloaded' }) : OFF_ORIGIN;
    }
    if (!INPUTS.includes(verb)) return undefined;
    const element = await this.elementOf(page, action);
    if (!element) return 'Not done: the page has no such element.';
    if (verb === 'select') return void await element.selectOption(text);
    return verb === 'fill' ? element.fill(text) : element.click();
  }

  private async elementOf(page: Page, { role, name, index }: Action): Promise<Locator | undefined> {
    const byRole = (exact: boolean): Locator[] => (/^[a-z]+$/.test(role) ? [page.getByRole(role as 'button', name ? { name, exact } : {})] : []);
    const byWords = name ? [page.getByLabel(name), page.getByPlaceholder(name), page.getByText(name)] : [];
    for (const locator of [...byRole(true), ...byRole(false), ...byWords]) if (await locator.count() > index) return locator.nth(index);
    return undefined;
  }

  /** The newest window on the origin. One that has tried to leave is closed, or brought back. */
  private async front(): Promise<Page> {
    const [first = await this.context.newPage(), ...popups] = this.context.pages();
    const isOwn = (page: Page): boolean => within(this.base, page.url()) !== undefined;
    for (const popup of popups) if (!isOwn(popup)) await popup.close();
    if (this.address && !isOwn(first)) await first.goto(this.address, { waitUntil: 'domcontentloaded' }).catch(() => undefined);
    return popups.findLast(isOwn) ?? first;
  }

  private async look({ do: verb, index }: Action): Promise<Seen> {
    const page = await this.front();
    if (!within(this.base, page.url())) return { text: [...this.told(), 'The page could not be opened.'].join('\n') };
    this.address = page.url();
    // This one has a time limit, so it goes first.
    const snapshot = await page.locator(':root').ariaSnapshot();
    const tree = `Address: ${this.address}\nTitle: ${await page.title()}\n${snapshot}`.slice(0, MAX_PAGE);
    const [before, after] = [this.state, { tree: redact(tree), html: await page.content() }];
    this.state = after;
    const shown = verb === 'source' ? partOf(redactAndClip(after.html, MAX_PAGE), index) : partOf(after.tree, verb === 'read' ? index : 0);
    const text = [...this.told(), ...(INPUTS.includes(verb) ? [...changes(before, after), 'The whole page:'] : []), shown].join('\n');
    // A picture cannot be redacted.
    const image = after.tree === tree ? await page.screenshot({ type: 'jpeg', quality: 60, caret: 'initial' }).catch(() => undefined) : undefined;
    return { text, screenshot: image && image.length <= MAX_SCREENSHOT_BYTES ? image.toString('base64') : undefined };
  }
}
