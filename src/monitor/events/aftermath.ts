// What no parser foresees, a script's or a generator's writes, is found afterwards.
import fs from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { FileEffect } from '../../gate/effect';
import { isByproduct } from '../../gate/effects/scratch';
import { isAbsolute, isPlain, matches } from '../../gate/globs';
import { type Anchor, isEnforced } from '../../intent/anchor';
import { Repository } from '../../intent/reader/repository';
import { readText, statOf } from '../../platform/files';

/** A hook waits for this twice, so a large protected tree is only partly watched. */
const MAX_FILES = 300;
const MAX_GLOBS = 50;
const MAX_TARGETS = 8;

/** The state of the protected paths and of the targets of send-backs, before a command. */
export interface Watch {
  worktree: string;
  /** Stamps by path. A folder's stamp is its listing. */
  stamps: Map<string, string | undefined>;
  texts: Map<string, string | undefined>;
}

function stampOf(file: string): string | undefined {
  const stat = statOf(file);
  try {
    return stat?.isDirectory() ? `/${fs.readdirSync(file).join('/')}` : stat && `${stat.mtimeMs} ${stat.size} ${stat.ino}`;
  } catch {
    return undefined;
  }
}

const namesIn = (stamp: string | undefined): string[] => (stamp?.startsWith('/') ? stamp.split('/').filter(Boolean) : []);
const globbed = new LRUCache<string, { paths: string[]; found: string[] }>({ max: 500 });

function expanded(worktree: string, glob: string): string[] {
  if (isPlain(glob)) return [glob];
  const { paths } = new Repository(worktree);
  const key = `${worktree}\n${glob}`;
  if (globbed.get(key)?.paths !== paths) globbed.set(key, { paths, found: paths.slice(0, 2000).filter((each) => matches(each, [glob])) });
  return globbed.get(key)?.found ?? [];
}

export function watch(worktree: string, anchors: readonly Anchor[], targets: readonly string[]): Watch | undefined {
  const guarded = anchors.filter(isEnforced).flatMap(({ checks }) => checks)
    .flatMap((check) => (check.kind === 'protected' && !check.byHand ? check.paths : [])).filter((glob) => glob !== '**');
  const recent = [...new Set(targets)].slice(-MAX_TARGETS);
  const queue = [...recent, ...guarded.slice(0, MAX_GLOBS).flatMap((glob) => expanded(worktree, glob))].filter((each) => !isAbsolute(each));
  if (queue.length === 0) return undefined;
  const stamps: Watch['stamps'] = new Map();
  for (const each of queue) {
    if (stamps.size >= MAX_FILES) break;
    if (stamps.has(each)) continue;
    stamps.set(each, stampOf(path.join(worktree, each)));
    queue.push(...namesIn(stamps.get(each)).slice(0, MAX_FILES).map((name) => `${each}/${name}`));
  }
  return { worktree, stamps, texts: new Map(recent.map((each) => [each, readText(path.join(worktree, each))])) };
}

/** What has changed since, as effects for the gate to judge. */
export function changesSince({ worktree, stamps, texts }: Watch): FileEffect[] {
  return [...stamps].flatMap(([each, before]): FileEffect[] => {
    const file = path.join(worktree, each);
    const after = stampOf(file);
    if (after === before) return [];
    if (before?.startsWith('/') && after) {
      const known = new Set(namesIn(before));
      return namesIn(after).filter((name) => !known.has(name))
        .map((name) => ({ kind: 'file', op: 'create', file: path.join(file, name), path: `${each}/${name}`, generated: true }));
    }
    const content = texts.has(each) ? { before: texts.get(each) ?? '', after: readText(file) ?? '' } : undefined;
    if (content && content.before === content.after && before && after) return [];
    return [{ kind: 'file', op: !before ? 'create' : !after ? 'delete' : 'change', file, path: each, generated: true, ...content }];
  }).filter((effect) => !isByproduct(effect.path));
}
