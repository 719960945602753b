import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isAbsolute } from '../../gate/globs';
import { inside, readText, realPath, statOf } from '../../platform/files';
import type { Anchor } from '../anchor';
import { Repository } from '../reader/repository';
import { contradicts } from '../stating';
import { anchorsOf } from './lines';
import { parseMarkdown } from './markdown';

const FILES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', 'GEMINI.md', '.cursorrules', '.claude/CLAUDE.md', '.github/copilot-instructions.md'];
const FOLDERS = ['.claude/rules', '.cursor/rules', '.github/instructions'];
const USER_FILES = ['.claude/CLAUDE.md'];
const MAX_IMPORT_DEPTH = 5;
const MAX_FILES = 200;
export const MAX_RULES_BYTES = 200_000;

/** One rules file, and where its rules hold. */
interface Found {
  /** As it is reached, relative to `root`. */
  name: string;
  root: string;
  folder: string;
  /** The file that an agent would read to get to this one. */
  through: string;
  depth: number;
}

function namesIn(worktree: string, folder: string): string[] {
  const at = (name: string): string => path.posix.join(folder, name);
  const listed = FOLDERS.filter((name) => statOf(path.join(worktree, at(name)))?.isDirectory()).flatMap((name) =>
    fs.readdirSync(path.join(worktree, at(name)), { recursive: true, encoding: 'utf8' }).filter((file) => /\.mdc?$/.test(file)).map((file) => `${name}/${file}`));
  return [...FILES, ...listed].map(at).filter((name) => statOf(path.join(worktree, name)));
}

function foldersOf(worktree: string, paths: readonly string[] | undefined): Set<string> {
  const owners = paths ?? new Repository(worktree).paths.filter((each) => /(^|\/)((CLAUDE|AGENTS|GEMINI)(\.local)?\.md|\.cursor|\.cursorrules|\.claude)$/.test(each));
  const folders = new Set(['.']);
  for (const each of owners.filter((file) => !isAbsolute(file) && !/(^|\/)(node_modules|\.\.)\//.test(file))) {
    for (let folder = path.posix.dirname(each); !folders.has(folder) && folders.size < MAX_FILES; folder = path.posix.dirname(folder)) folders.add(folder);
  }
  return new Set([...folders].filter((folder) => !/(^|\/)\.(claude|cursor|github)(\/|$)/.test(folder)));
}

/** The anchors of CLAUDE.md, AGENTS.md and their like. A file is read again only when it changes. */
export class RulesFiles {
  private readonly cache = new Map<string, { stamp: string; anchors: Anchor[]; imports: string[] }>();
  onProblem: (problem: string) => void = () => undefined;

  anchors(project: string, worktree: string, paths?: readonly string[]): Anchor[] {
    const queue: Found[] = [
      ...[...foldersOf(worktree, paths)].flatMap((folder) => namesIn(worktree, folder).map((name) => ({ name, root: worktree, folder, through: name, depth: 0 }))),
      ...USER_FILES.map((name) => ({ name, root: os.homedir(), folder: '.', through: name, depth: 0 })),
    ];
    const seen = new Map<string, Anchor[]>();
    const readThrough = new Map<string, string[]>();
    for (const found of queue) {
      if (seen.size >= MAX_FILES) break;
      if (!statOf(path.join(found.root, found.name))) continue;
      const file = realPath(path.join(found.root, found.name));
      // A cloned repository must not get us to read outside it.
      if (found.root === worktree && inside(worktree, file) === undefined) continue;
      const key = `${file}\n${found.folder}`;
      if (readThrough.get(key)?.includes(found.through)) continue;
      readThrough.set(key, [...(readThrough.get(key) ?? []), found.through]);
      const { anchors, imports } = this.read(project, worktree, file, found);
      seen.set(key, anchors);
      for (const name of found.depth < MAX_IMPORT_DEPTH ? imports : []) {
        queue.push({ ...found, name: path.relative(found.root, path.resolve(path.dirname(file), name.replace(/^~/, os.homedir()))), depth: found.depth + 1 });
      }
    }
    const all = new Map([...seen].flatMap(([key, anchors]) => anchors.map((anchor) => [anchor.id, { ...anchor, readThrough: readThrough.get(key) }] as const)));
    const decisions = [...all.values()].filter(({ role }) => role === 'decision');
    return [...all.values()].map((anchor) => (decisions.some((other) => other.id !== anchor.id && contradicts(anchor, other)) ? { ...anchor, status: 'disputed' } : anchor));
  }

  /** The anchors that `text` would give, as the rules file that `anchor` is from. */
  anchorsIn(text: string, { project = '', source: { file = '' }, folder = '.' }: Anchor, worktree: string): Anchor[] {
    return this.parse(text, project, worktree, file, folder, 0).anchors;
  }

  private read(project: string, worktree: string, file: string, { folder }: Found): { anchors: Anchor[]; imports: string[] } {
    const stat = statOf(file);
    const [key, stamp] = [`${worktree}\n${folder}\n${file}`, `${stat?.mtimeMs} ${stat?.size} ${stat?.ino}`];
    const known = this.cache.get(key);
    if (known?.stamp === stamp) return known;
    const tooLarge = (stat?.size ?? 0) > MAX_RULES_BYTES;
    const text = tooLarge ? '' : readText(file) ?? '';
    if (tooLarge) this.onProblem(`${file} is larger than ${MAX_RULES_BYTES / 1000} KB, so its rules are not enforced.`);
    if (text.includes('\0')) this.onProblem(`${file} is not saved as UTF-8, so its rules are not enforced.`);
    const parsed = { stamp, ...this.parse(text, project, worktree, inside(worktree, file) ?? file, folder, stat?.mtimeMs ?? 0) };
    this.cache.set(key, parsed);
    return parsed;
  }

  private parse(text: string, project: string, worktree: string, file: string, folder: string, at: number): { anchors: Anchor[]; imports: string[] } {
    const document = parseMarkdown(text);
    const scope = document.scope?.map((glob) => path.posix.join(folder, glob)) ?? (folder === '.' ? undefined : [folder]);
    const ground = { repository: new Repository(worktree), file };
    const anchors = scope?.length === 0 ? [] : anchorsOf(document, ground, { project, global: isAbsolute(file), scope, at });
    return { anchors: anchors.map((anchor) => ({ ...anchor, folder })), imports: document.imports.filter((name) => /\.(md|mdc|txt)$|^[A-Z]+$/.test(name)) };
  }
}
