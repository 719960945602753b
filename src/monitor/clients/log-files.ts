// Where conversations are saved, and their lines.
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { folderBy } from '../../agents/installing';
import type { Format } from '../../intent/forming/logs';
import { codeOf, messageOf, statOf } from '../../platform/files';

/** A longer line is a picture or a tool's output. */
export const MAX_LINE = 8_000_000;
const CHUNK = 256 * 1024;
const MAX_DEPTH = 5;
const LOG = /\.(jsonl|md)(\.zst|\.gz)?$/;

export interface LogFile {
  file: string;
  at: number;
  /** Its place does not say whose it is, so only its own lines can. */
  shared: boolean;
}

async function filesUnder(folder: string, depth: number, onGap: (gap: string) => void): Promise<string[]> {
  const entries = await fs.readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') onGap(`${folder}: ${messageOf(error)}`);
    return [];
  });
  const files = [];
  for (const entry of entries) {
    const file = path.join(folder, entry.name);
    if (entry.isFile() && LOG.test(entry.name)) files.push(file);
    else if (entry.isDirectory() && depth > 1) files.push(...await filesUnder(file, depth - 1, onGap));
  }
  return files;
}

/** Those that are `named`, or else those in the usual places. Oldest first, so that the later word wins. */
export async function findLogs(worktree: string, named: readonly string[], onGap: (gap: string) => void): Promise<LogFile[]> {
  const codex = folderBy('CODEX_HOME', '.codex');
  // Deeper in Claude Code's folder are its subagents' logs.
  const places: [place: string, depth: number, shared: boolean][] = named.length > 0 ? named.map((each) => [path.resolve(each), MAX_DEPTH, false]) : [
    [path.join(folderBy('CLAUDE_CONFIG_DIR', '.claude'), 'projects'), 2, true],
    [path.join(codex, 'sessions'), MAX_DEPTH, true],
    [path.join(codex, 'archived_sessions'), MAX_DEPTH, true],
    [path.join(worktree, '.specstory', 'history'), 1, false],
  ];
  const logs = new Map<string, LogFile>();
  for (const [place, depth, shared] of places) {
    if (named.length > 0 && !statOf(place)) throw new Error(`${place} does not exist.`);
    const files = statOf(place)?.isFile() ? [place] : await filesUnder(place, depth, onGap);
    for (const file of files.filter((each) => !shared || !each.endsWith('.md'))) logs.set(file, { file, shared, at: statOf(file)?.mtimeMs ?? 0 });
  }
  return [...logs.values()].sort((a, b) => a.at - b.at || a.file.localeCompare(b.file));
}

/** A line that is too long comes as `undefined`, and is never held whole. */
export async function* linesOf(file: string, signal: AbortSignal): AsyncGenerator<string | undefined> {
  let line: string | undefined = '';
  for await (const chunk of createReadStream(file, { encoding: 'utf8', highWaterMark: CHUNK, signal })) {
    for (const [index, piece] of (chunk as string).split('\n').entries()) {
      if (index > 0) yield line?.replace(/^\uFEFF|\r$/g, '');
      if (index > 0) line = '';
      line = line === undefined || line.length + piece.length > MAX_LINE ? undefined : line + piece;
    }
  }
  if (line !== '') yield line;
}

export function formatOf(file: string, firstLine = ''): Format | undefined {
  if (file.endsWith('.md')) return 'SpecStory';
  if (!file.endsWith('.jsonl')) return undefined;
  return path.basename(file).startsWith('rollout-') || firstLine.slice(0, 200).includes('"session_meta"') ? 'Codex' : 'Claude Code';
}
