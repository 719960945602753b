// The import of earlier conversations, as the command line and the editor both run it. The logs are read in the client, so no hook waits for them.
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { type Format, type Message, type Parser, PARSERS } from '../../intent/forming/logs';
import { Replay } from '../../intent/forming/replay';
import { inside, messageOf, realPath } from '../../platform/files';
import type { Home } from '../../platform/home';
import { type Checkout, checkoutOf } from '../../platform/project';
import { offBy } from '../../platform/settings';
import { clip, count, oneLine } from '../../platform/text';
import { MAX_IMPORTED, type PastRule } from '../../protocol';
import type { Watching } from '../../taste/history/commits';
import { findLogs, formatOf, linesOf, type LogFile, MAX_LINE } from './log-files';
import { askerOf } from './start';

const SHOWN = 10;
const MAX_STATEMENT = 2000;

export interface Preview {
  /** How many conversations of this project were read, by format. */
  conversations: Partial<Record<Format, number>>;
  prompts: number;
  /** Those that are new here. */
  findings: PastRule[];
  /** How many more are known already, and how many wait for another run. */
  known: number;
  deferred: number;
  /** What could not be read, each a line. */
  gaps: string[];
}

export class HistoryImport {
  private readonly checkout: Checkout;
  private readonly places = new Map<string, 'here' | 'elsewhere' | 'off'>();

  constructor(
    private readonly home: Home,
    private readonly folder: string,
    private readonly ask = askerOf(home),
  ) {
    this.checkout = checkoutOf(folder);
  }

  /** Keeps nothing. */
  async preview({ report, signal }: Watching, named: readonly string[] = []): Promise<Preview> {
    const { folder } = this;
    // It refuses in a folder that is off, before any log is read.
    await this.ask('previewImport', { folder, findings: [] });
    const gaps: string[] = [];
    const conversations: Preview['conversations'] = {};
    const replay = new Replay(this.checkout);
    const logs = await findLogs(this.checkout.worktree, named, (gap) => gaps.push(gap));
    for (const [index, log] of logs.entries()) {
      signal.throwIfAborted();
      const progress = (): void => report(`Log ${index + 1} of ${logs.length}, ${count(replay.prompts, 'prompt')} read`);
      const onGap = (gap: string): void => void gaps.push(`${log.file}: ${gap}`);
      progress();
      const format = await this.read(log, replay, { report: progress, signal }, onGap).catch((error: unknown) => onGap(messageOf(error)));
      if (format) conversations[format] = (conversations[format] ?? 0) + 1;
    }
    signal.throwIfAborted();
    const found = replay.findings.filter(({ statement }) => statement.length <= MAX_STATEMENT);
    const keys = new Set(await this.ask('previewImport', { folder, findings: found }));
    const fresh = found.filter(({ key }) => keys.has(key));
    const findings = fresh.slice(0, MAX_IMPORTED);
    return { conversations, prompts: replay.prompts, findings, known: found.length - fresh.length, deferred: fresh.length - findings.length, gaps };
  }

  async keep({ findings }: Preview): Promise<number> {
    return (await this.ask('keepImported', { folder: this.folder, findings })).added;
  }

  private placeOf(cwd: string): 'here' | 'elsewhere' | 'off' {
    let place = this.places.get(cwd);
    if (!place) {
      const { project, gitDir } = checkoutOf(cwd);
      const isHere = project === this.checkout.project || (!gitDir && inside(this.checkout.project, project) !== undefined);
      this.places.set(cwd, (place = offBy(this.home, realPath(cwd)) ? 'off' : isHere ? 'here' : 'elsewhere'));
    }
    return place;
  }

  /** The format, if it held a conversation of this project. Another project's log is left at its first message. */
  private async read({ file, at, shared }: LogFile, replay: Replay, { report, signal }: Watching, onGap: (gap: string) => void): Promise<Format | undefined> {
    if (!formatOf(file)) return void onGap(/\.(zst|gz)$/.test(file) ? 'it is compressed. Unpack it, and name it.' : 'it is no .jsonl or .md file');
    if (this.placeOf(path.dirname(file)) === 'off' && !shared) return void onGap('its folder is switched off');
    const lines = { damaged: 0, long: 0, off: 0, messages: 0 };
    let reading: { format: Format; parser: Parser; hear?: (message: Message) => void } | undefined;
    /** False once the log turns out to be another project's. */
    const take = async (message?: Message): Promise<boolean> => {
      if (!message || !reading) return true;
      const place = message.cwd ? this.placeOf(message.cwd) : shared ? 'elsewhere' : 'here';
      if (lines.messages++ === 0 && shared && place !== 'here') return false;
      if (place === 'off') lines.off++;
      else (reading.hear ??= replay.conversation(file, reading.format, at))(message);
      if (message.speaker === 'user') await breathe().then(() => report(''));
      return true;
    };
    for await (const line of linesOf(file, signal)) {
      const format = reading?.format ?? formatOf(file, line);
      if (!format) break;
      reading ??= { format, parser: PARSERS[format]() };
      let message;
      try {
        if (line === undefined) lines.long++;
        else message = reading.parser.line(line);
      } catch {
        lines.damaged++;
      }
      if (!await take(message)) return undefined;
    }
    await take(reading?.parser.end?.());
    if (lines.damaged > 0) onGap(`${count(lines.damaged, 'line')} damaged`);
    if (lines.long > 0) onGap(`${count(lines.long, 'line')} longer than ${MAX_LINE.toLocaleString('en')} characters`);
    if (lines.off > 0) onGap(`${count(lines.off, 'message')} left out, from a folder that is switched off`);
    // An agent's own folder also holds its subagents' logs and its indexes.
    if (lines.messages === 0 && !shared) onGap('it holds no conversation in a known format');
    return reading?.hear && reading.format;
  }
}

/** `limit` is how many findings and gaps are spelled out. */
export function previewLines({ conversations, prompts, findings, known, deferred, gaps }: Preview, limit = SHOWN): string[] {
  const read = Object.entries(conversations).map(([format, number]) => count(number, `${format} conversation`));
  const some = (lines: string[]): string[] => [...lines.slice(0, limit), ...(lines.length > limit ? [`and ${lines.length - limit} more`] : [])].map((line) => `  ${line}`);
  return [
    read.length > 0 ? `Read ${count(prompts, 'prompt')} in ${read.join(', ')}.` : 'No Claude Code, Codex or SpecStory conversation of this project was found.',
    ...(read.length > 0 ? [`Found ${count(findings.length, 'new rule')}${known > 0 ? `, and ${known} known already` : ''}.`] : []),
    ...some(findings.map(({ statement, from, at }) => `"${clip(oneLine(statement), 160)}" (${from}, ${new Date(at).toLocaleDateString('sv')})`)),
    ...(deferred > 0 ? [`${deferred} more wait for another run.`] : []),
    ...(gaps.length > 0 ? ['Could not read:', ...some(gaps)] : []),
  ];
}

export const keptLine = (added: number): string => `Added ${count(added, 'proposal')} to the review list. None steers an agent until you confirm it.`;
