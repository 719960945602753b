// The ways in which a text speaks of what a rule forbids, without naming it as the rule does. Most are tags, and so hold in any language.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import { type Group, matches } from '../../gate/globs';
import { once, perObject } from '../../gate/memo';
import type { Anchor } from '../anchor';
import { namesIn, stemsOf } from '../mentions';
import { branchOf } from '../reader/banned-acts';
import { isName } from '../reader/clauses';
import type { Tag } from '../reader/language';
import { PACKAGES } from '../reader/names';
import { type Ground, pathsOf } from '../reader/paths';
import { anyHas, has, meaningsIn, overlap, type Token } from '../reader/tokens';

type Protection = Extract<Check, { kind: 'protected' }>;

const MAX_LOOKED_UP = 20;

const ADDING: Tag[] = ['noun:dependencies', 'noun:stdlib', 'verb:install'];

const OF_ACTS: Partial<Record<Act, Tag[]>> = {
  'test-e2e': ['noun:e2e'],
  'migrate': ['group:migrations'],
  'create-migration': ['group:migrations'],
  'update-snapshots': ['group:snapshots'],
  'start-server': ['noun:server'],
  'kill': ['verb:kill'],
  'restart': ['verb:kill'],
  'open-pr': ['noun:pr'],
  'create-branch': ['noun:branch'],
  'switch-branch': ['noun:branch'],
  'delete-branch': ['noun:branch'],
  'merge-pr': ['act:merge'],
  'git-write': ['act:commit', 'act:push'],
};

/** What a command does, in a word: `rails db:reset` resets. */
const deedOf = (words: readonly string[]): string => (words.at(-1) ?? '').replace(/^.*:/, '').replace(/^fmt$/, 'format');

function tagsOf(check: Check): Tag[] {
  switch (check.kind) {
    // "Push it" does not say "to main".
    case 'act': return check.targets ? [] : [`act:${check.act}`, ...OF_ACTS[check.act] ?? []];
    case 'construct': return [`construct:${check.construct}`, ...(check.construct === 'comment' ? ['construct:docstring' as const] : [])];
    case 'dependency': return check.names.length > 0 ? [] : check.op === 'remove' ? ['verb:delete'] : check.op === 'upgrade' ? ['verb:upgrade'] : ADDING;
    case 'test-integrity': return check.ways.includes('skip') ? ['verb:skip'] : [];
    case 'protected':
      if (!check.paths.includes('**')) return [];
      return String(check.ops) === 'delete' ? ['verb:delete'] : String(check.ops) === 'move' ? ['verb:move', 'verb:rename'] : [];
    default: return [];
  }
}

function wordsOf(check: Check): string[] {
  switch (check.kind) {
    case 'act': return check.targets ?? [];
    case 'symbol': return [check.symbol.toLowerCase().replace(/^[@.#\s]+|\(\)$/g, '')];
    case 'dependency': return check.names;
    case 'command': return [deedOf(check.words)];
    default: return [];
  }
}

export const holdsGroup = (path: string, group: Group): boolean =>
  path === `:${group}` || (group === 'docs' && path === ':markdown') || matches(path.replace('**/', ''), [`:${group}`]) || path.replace('**/', '') === group;

export const isProtection = (check: Check): check is Protection => check.kind === 'protected' && !check.byHand;

const subjectOf = perObject((checks: readonly Check[]) => {
  const paths = checks.filter(isProtection).flatMap((check) => check.paths).filter((path) => path !== '**');
  const symbols = checks.flatMap((check) => (check.kind === 'kept' ? check.symbol ?? [] : []));
  return {
    keys: [...checks.flatMap(tagsOf), ...checks.flatMap(wordsOf)],
    paths,
    names: [...paths.filter((path) => !path.startsWith(':')), ...symbols].map(namesIn).filter(({ length }) => length > 0),
    groups: checks.flatMap(({ kind }) => (kind === 'test-integrity' ? [':tests'] : [])).concat(paths.filter((path) => path.startsWith(':'))),
    confines: checks.flatMap((check) => (check.kind === 'only-paths' ? [check.paths] : [])),
  };
});

/** A list's rules by the tags and words that speak of them, and by the first word of each name that they guard. */
const indexOf = perObject((rules: readonly Anchor[]) => {
  const by = (keysOf: (subject: ReturnType<typeof subjectOf>) => string[]): ((keys: Iterable<string>) => Anchor[]) => {
    const index = new Map<string, Anchor[]>();
    for (const rule of rules) for (const key of keysOf(subjectOf(rule.checks))) if (!index.get(key)?.push(rule)) index.set(key, [rule]);
    return (keys) => [...new Set([...keys].flatMap((key) => index.get(key) ?? []))];
  };
  return { spoken: by(({ keys }) => keys), named: by(({ names }) => names.flatMap((name) => name.slice(0, 1))) };
});

/** One that we know, or what stands in "add dinero.js" and "set up sentry". */
const isPackage = (token: Token, before: Token | undefined): boolean => PACKAGES.has(token.text.toLowerCase())
  || (token.tags.length === 0 && ((has(before, 'setsUp') && !token.common) || (has(before, 'verb:create') && /^[\w-]+\.js$|^@\w+\//.test(token.text))));

/** One push is no reason for the next, but a change to a file is for the next change to it. */
export const goesOn = ({ checks }: Anchor): boolean => checks.every(({ kind }) => kind !== 'act' && kind !== 'command');

export const guardsTests = ({ checks }: Anchor): boolean => checks.some((check) => check.kind === 'test-integrity'
  || (check.kind === 'protected' && check.ops.includes('change') && check.paths.some((path) => /^(:|\*\*\/)?tests?\b/.test(path))));

export const textOf = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

/** The rules whose act, construct, symbol or package the words speak of. */
export function spokenOf(tokens: readonly Token[], rules: readonly Anchor[]): Anchor[] {
  // "Any" is mostly an article.
  const tags = tokens.flatMap((token, at): readonly Tag[] => (has(token, 'article') ? [] : isPackage(token, tokens[at - 1]) ? ['noun:dependencies'] : token.tags));
  const said = new Set([...tags, ...tokens.flatMap(branchOf), ...tokens.flatMap(({ text }) => [text.toLowerCase(), deedOf(text.split(' ')), ...(/\w:\w/.test(text) ? [`act:${deedOf([text])}`] : [])])]);
  const makesFile = anyHas(tokens, 'noun:files') && anyHas(tokens, 'adjective:new', 'verb:create');
  return [...indexOf(rules).spoken(said), ...(makesFile ? protecting(rules, bansNewFiles) : [])];
}

const guardsNames = perObject((rules: readonly Anchor[]): boolean =>
  rules.map(({ checks }) => subjectOf(checks)).some(({ names, groups, confines, paths }) => names.length + groups.length + confines.length + paths.length > 0));
const hasOwn = perObject((rules: readonly Anchor[]): boolean => rules.some(({ scope }) => scope === 'session'));

/** "The header" may be Header.tsx. */
const filesCalled = (tokens: readonly Token[], { repository }: Ground): string[] =>
  tokens.filter((token, at) => isName(token) || has(tokens[at - 1], 'definite')).slice(0, MAX_LOOKED_UP).flatMap(({ text }) => repository.named(text));

/** The rules that keep the agent from a file or a declaration that the words name. */
export function namedIn(tokens: readonly Token[], rules: readonly Anchor[], ground: Ground): Anchor[] {
  if (!guardsNames(rules)) return [];
  const stems = new Set(stemsOf(textOf(tokens)));
  const said = meaningsIn(tokens, 'group').map((group) => `:${group}`);
  const spelt = tokens.filter(isName).flatMap(({ text }) => pathsOf(text, ground) ?? []);
  const called = once(() => [...spelt, ...filesCalled(tokens, ground)]);
  const mayBeAny = said.length + spelt.length > 0 || hasOwn(rules);
  return (mayBeAny ? rules : indexOf(rules).named(stems)).filter(({ checks, scope }) => {
    const { names, paths, groups, confines } = subjectOf(checks);
    if (names.some((name) => name.every((word) => stems.has(word)))) return true;
    if (said.length > 0 && (overlap(groups, said) || paths.some((path) => matches(path, said)))) return true;
    // A rule that was made to last is not given up for a bare name.
    const files = paths.length + confines.length === 0 ? [] : scope === 'session' ? called() : spelt;
    return files.length > 0 && (files.some((file) => matches(file, paths)) || confines.some((open) => !files.some((file) => matches(file, open))));
  });
}

export const protecting = (rules: readonly Anchor[], fits: (check: Protection) => boolean): Anchor[] =>
  rules.filter(({ checks }) => checks.every((check) => isProtection(check) && fits(check)));

export const bansNewFiles = ({ paths, ops }: Protection): boolean => paths.includes('**') && String(ops) === 'create';
