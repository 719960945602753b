// Logs what was assumed of each decision, and flags the costly ones. Git is asked only here, once the turn is over.
import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import * as z from 'zod';
import { changedSpan } from '../../../gate/code/region';
import type { FileEffect } from '../../../gate/effect';
import type { Session } from '../../../intent/session';
import { Git } from '../../../platform/git';
import { digest } from '../../../platform/text';
import { Flag } from '../../../protocol';
import type { Table } from '../../../store/table';
import { type Assumption, costOfDeeds, costOfFile } from '../../../taste/assumption';
import { phraseOf } from '../../../taste/conventions';
import type { Resolution } from '../../../taste/lessons';
import { symbolsIn } from '../../../taste/signature';
import type { Monitor } from '../../monitor';
import { isLive } from '../../sessions';

/** A file's change, or a command's deeds, that has passed. */
export interface Passed extends Resolution {
  file?: FileEffect;
  deeds: string[];
}

interface Pending extends Omit<Assumption, 'cost'> {
  deeds: string[];
  op: FileEffect['op'];
  /** Where much is taken out: the names under which git would have a copy of it. */
  copies?: string[];
  /** It takes away a declaration, or the whole file. */
  breaks: boolean;
}

const MAX_PENDING = 300;
const MAX_SEARCHES = 3;
const MANY_LINES = 20;
const MAX_TEXT = 200_000;
const GROUNDS: Record<Assumption['resolvedBy'], string> = {
  user: 'you asked for it', precedent: 'your precedents', borrowed: 'a borrowed prior', judge: 'the judge', agent: 'never seen before',
};

const blobOf = (text: string, hash: string): string => createHash(hash).update(`blob ${Buffer.byteLength(text)}\0${text}`).digest('hex');

function lossOf({ op, path, before, after = '' }: FileEffect, ownWork: boolean): Pick<Pending, 'copies' | 'breaks'> {
  if (op === 'create' || ownWork) return { breaks: false };
  if (before === undefined || before.length > MAX_TEXT) return { breaks: op === 'delete', copies: op === 'delete' ? [`HEAD:./${path}`] : undefined };
  const { start, end } = changedSpan(after, before);
  const kept = new Set(after.slice(start).split('\n'));
  const gone = before.slice(before.lastIndexOf('\n', start) + 1, before.indexOf('\n', end) + 1 || undefined).split('\n').filter((line) => !kept.has(line));
  const copies = (): string[] => [before, before.replaceAll('\r\n', '\n')].flatMap((text) => ['sha1', 'sha256'].map((hash) => blobOf(text, hash)));
  return {
    copies: (op === 'delete' && before !== '') || gone.length >= MANY_LINES ? copies() : undefined,
    breaks: op === 'delete' || symbolsIn(gone.join('\n')).some((name) => !after.includes(name)),
  };
}

async function dependentsOf(git: Git, path: string): Promise<number> {
  const stem = path.replace(/\.\w+$/, '').replace(/\/(index|mod|__init__)$/, '').replace(/.*\//, '').replace(/[^\w-]/g, '.');
  const imports = `(import|from|require|use|include).*[/.:"' ]${stem}(\\.[a-z]+)?(["';:>]| import|$)`;
  return (await git.fields(['grep', '--threads=1', '-I', '-l', '-z', '-E', '-e', imports])).filter((file) => file !== path).length;
}

export class Assumptions {
  readonly flags: Table<Flag & { cleared?: boolean }>;
  private readonly pending = new Map<string, Map<string, Pending>>();
  private readonly queue = pLimit(1);

  constructor(private readonly monitor: Monitor) {
    this.flags = monitor.store.table('flags', Flag.extend({ cleared: z.boolean().optional() }), ({ project }) => project);
  }

  add(session: Session, call: string, { file, deeds, confident, resolvedBy }: Passed): void {
    const { id, turn, created } = session;
    const decisions = this.pending.get(id) ?? new Map<string, Pending>();
    const key = file ? `${turn} ${file.path}` : call;
    const first = decisions.get(key);
    if (!first && decisions.size >= MAX_PENDING) return;
    // A move loses no text, and after its first edit git cannot have the file as it is.
    const loss = file ? lossOf(file, created.includes(file.path) || (file.after === undefined && file.op !== 'delete')) : { breaks: false };
    this.pending.set(id, decisions.set(key, {
      turn, call: first?.call ?? call, path: file?.path, deeds, op: file?.op === 'delete' ? 'delete' : first?.op ?? file?.op ?? 'change',
      ...(first && !first.confident ? { confident: false, resolvedBy: first.resolvedBy } : { confident, resolvedBy }),
      copies: first ? first.copies : file?.moved === undefined ? loss.copies : undefined, breaks: loss.breaks || first?.breaks === true,
    }));
  }

  /** Of one session, or of all. */
  settle(only?: string): Promise<unknown> {
    const due = [...this.pending].filter(([id]) => only === undefined || id === only);
    for (const [id] of due) this.pending.delete(id);
    return this.queue(async () => {
      for (const [id, decisions] of due) await this.record(id, [...decisions.values()]);
    });
  }

  private async record(id: string, decisions: Pending[]): Promise<void> {
    const { monitor, flags } = this;
    const session = monitor.memory.sessions.get(id);
    if (!session) return;
    const costs = await this.costsOf(session, decisions);
    if (!isLive(monitor, session)) return;
    const { project } = session;
    for (const [index, { turn, call, path, op, deeds, confident, resolvedBy }] of decisions.entries()) {
      const cost = costs[index];
      const at = Date.now();
      monitor.store.log({ at, session: id, project, kind: 'assumption', data: { turn, call, path, confident, resolvedBy, cost } satisfies Assumption });
      const what = `The agent ${path === undefined ? deeds.filter((deed) => deed.startsWith('act:')).map(phraseOf).join(', ') : `${op}s ${path}`}`;
      const flag = `f${digest(`${id} ${what}`).slice(0, 7)}`;
      if (cost && !flags.get(flag)) flags.put({ id: flag, project, at, what, cost, assumed: `${confident ? 'Confident' : 'Unsure'}: ${GROUNDS[resolvedBy]}` });
    }
    if (!costs.some(Boolean)) return;
    for (const flag of flags.of(project)) if (this.monitor.store.clock.outlived(flag.at)) flags.delete(flag.id);
    monitor.commit();
  }

  /** Outside a repository git has a copy of nothing. */
  private async costsOf({ worktree }: Session, decisions: readonly Pending[]): Promise<(string | undefined)[]> {
    const names = decisions.flatMap(({ copies = [] }) => copies);
    const searched = decisions.filter(({ breaks }) => breaks).slice(0, MAX_SEARCHES);
    const git = names.length + searched.length > 0 ? await Git.open(worktree).catch(() => undefined) : undefined;
    const held = await git?.sizes(names).catch(() => undefined);
    const costs = [];
    for (const decision of decisions) {
      const { path, op, deeds, copies } = decision;
      const dependents = git && path && searched.includes(decision) ? await dependentsOf(git, path).catch(() => 0) : 0;
      const losesWork = copies !== undefined && !copies.some((name) => held?.has(name));
      costs.push(path === undefined ? costOfDeeds(deeds) : costOfFile({ op, path, losesWork, dependents }));
    }
    return costs;
  }
}
