import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Construct } from '../../gate/checks/construct';
import type { Group } from '../../gate/globs';
import type { Adjective, Noun, Verb } from './language';

/** `none` is a ban with no verb: "no new dependencies". To `shun` a file is not to change it, and a tool not to use it. */
export type Deed = Verb | 'none' | 'shun';
type Op = Extract<Check, { kind: 'protected' }>['ops'][number];

const EVERYWHERE = ['**'];
export const ALL_OPS: Op[] = ['create', 'change', 'delete', 'move'];

export const act = (...acts: Act[]): Check[] => acts.map((each) => ({ kind: 'act', act: each }));
export const protect = (paths: string[], ...ops: Op[]): Check[] => [{ kind: 'protected', paths, ops }];
export const construct = (name: Construct): Check[] => [{ kind: 'construct', construct: name }];
export const dependency = (names: string[], ...ops: Extract<Check, { kind: 'dependency' }>['op'][]): Check[] =>
  ops.map((op) => ({ kind: 'dependency', op, names }));
const integrity = (...ways: Extract<Check, { kind: 'test-integrity' }>['ways']): Check[] => [{ kind: 'test-integrity', ways }];
export const PRODUCTION = ['prod', 'production'];
const inProduction = act('write-database', 'reset-database', 'migrate', 'deploy', 'apply-infrastructure').map((check) => ({ ...check, targets: PRODUCTION }));
const readOnly: Check[] = [{ kind: 'read-only' }];
const noCode: Check[] = [{ kind: 'read-only', codeOnly: true }];

/** What each verb does to a path. */
export const ON_PATHS: Partial<Record<Deed, Op[]>> = {
  change: ALL_OPS, write: ALL_OPS, create: ['create'], delete: ['delete'], rename: ['move'], move: ['move'],
};

/** Keys are verbs, parted by spaces. One with an adjective, `create+new`, comes before the plain one. */
type Row = Record<string, Check[]>;

/** What it means to ban a verb with a common noun. A group of files with no row for the verb is treated as a path. */
const NOUNS: Partial<Record<Noun | Group, Row>> = {
  anything: {
    'change': readOnly,
    'implement+other': [],
    'write implement': noCode,
    'delete': protect(EVERYWHERE, 'delete'),
    'use+new': dependency([], 'add'),
    'run': inProduction,
    'install': [...dependency([], 'add'), ...act('global-install')],
    'kill': act('kill', 'restart'),
    'upgrade': dependency([], 'upgrade'),
    'rename': [{ kind: 'kept', aspect: 'name' }, ...protect(EVERYWHERE, 'move')],
    'move': protect(EVERYWHERE, 'move'),
  },
  files: {
    'change+existing': protect(EVERYWHERE, 'change', 'delete', 'move'),
    'change+new delete+new': [],
    'create none+new write+new': protect(EVERYWHERE, 'create'),
    'change write': readOnly,
    'delete': protect(EVERYWHERE, 'delete'),
    'rename move': protect(EVERYWHERE, 'move'),
  },
  code: { 'change+existing change+other change+new write+new none+new implement+new': [], 'change write none': noCode },
  source: {
    change: [{ kind: 'only-paths', paths: [':tests', ':fixtures', ':snapshots', ':docs', ':config', ':manifests', ':lockfiles', ':ci'] }],
    none: noCode,
  },
  dependencies: {
    'create install use none': dependency([], 'add'),
    'change': dependency([], 'add', 'upgrade', 'remove'),
    'upgrade': dependency([], 'upgrade'),
    'delete': dependency([], 'remove'),
  },
  tests: {
    'change+other delete+other run+other change+new run+new': [],
    'change+existing': integrity('change', 'delete', 'skip'),
    'change': protect([':tests'], 'change', 'delete'),
    'skip': integrity('skip'),
    'delete': integrity('delete'),
    'weaken': integrity('weaken'),
    'create write none': protect([':tests'], 'create'),
    'run+whole': act('test-all'),
    'run': act('test'),
  },
  assertions: { 'change': integrity('change'), 'weaken delete skip': integrity('weaken') },
  threshold: { 'weaken change skip': integrity('lower-threshold') },
  snapshots: {
    'change': [...protect([':snapshots'], 'change', 'delete'), ...act('update-snapshots')],
    'create write use none': construct('snapshot-test'),
  },
  production: { 'change write delete reset': inProduction },
  e2e: { run: act('test-e2e') },
  migrations: {
    'change': protect([':migrations'], 'change', 'delete', 'move'),
    'create write none': [...protect([':migrations'], 'create'), ...act('create-migration')],
    'run': act('migrate'),
  },
  schema: { 'change none': protect([':schema', ':migrations'], ...ALL_OPS) },
  docs: { 'create write none': protect([':markdown'], 'create') },
  // New rules may go into the same sheets.
  styles: { 'change+existing': [] },
  scripts: { 'write none': protect([':scripts'], 'create') },
  markdown: { 'write none': protect([':markdown'], 'create') },
  database: { 'reset delete': act('reset-database'), 'change write': act('write-database', 'reset-database', 'migrate'), 'none': [] },
  volumes: { 'delete reset change': act('delete-volumes') },
  branch: { 'create none+new': act('create-branch'), 'delete': act('delete-branch'), 'change': act('switch-branch') },
  history: { 'reset change': act('rewrite-history') },
  hooks: { skip: act('skip-hooks') },
  server: { 'run': act('start-server'), 'kill': act('kill', 'restart') },
  process: { kill: act('kill', 'restart') },
  pr: { 'create none': act('open-pr') },
  git: { 'change use run none': act('git-write') },
  lintRules: { run: act('lint'), skip: construct('suppression'), change: protect([':lintConfig'], 'change') },
  logs: { create: construct('print') },
  attribution: { 'create write use none': [{ kind: 'commit-message', without: ['attribution'] }] },
};

export function onNoun(noun: Noun | Group, deed: Deed, adjectives: readonly Adjective[]): Check[] | undefined {
  const row = Object.entries(NOUNS[noun] ?? {});
  const keys = [...adjectives.map((adjective) => `${deed}+${adjective}`), deed];
  return keys.map((key) => row.find(([deeds]) => deeds.split(' ').includes(key))?.[1]).find(Boolean);
}
