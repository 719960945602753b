// Whether words name the very thing that an action would be sent back for.
import type { Check } from '../../gate/checks';
import type { Effect, FileEffect } from '../../gate/effect';
import { filesOf } from '../../gate/effects/changes';
import type { Finding } from '../../gate/finding';
import { covers, plainName } from '../../gate/verdict';
import type { Anchor } from '../anchor';
import { mentionedIn, stemsOf } from '../mentions';
import { FOLDERS } from '../reader/names';
import { says } from '../reader/sayings';
import type { Statement } from '../reader/statement';
import { has, type Token } from '../reader/tokens';
import { denies, isOwnWish, orders } from './guises';
import { targetsIn } from './requests';
import { spokenOf, textOf } from './subjects';

/** The words of both sides, since a rule was last stated. */
export interface Words {
  agent: readonly Token[];
  /** The agent's question that the user has just answered. */
  offer: readonly Token[];
  user: readonly Statement[];
}

export const namesIn = (tokens: readonly Token[]): Set<string> =>
  new Set(tokens.flatMap(({ text }) => [text, ...text.split(/[\s/:=]+|['’]s$/)]).map(plainName));

export const isNamed = (name: string, said: ReadonlySet<string>): boolean => covers({ quote: '', names: [...said] }, { name });

/** A file may go without its extension, or by the number that it starts with. */
export const isFileNamed = (path: string, said: ReadonlySet<string>): boolean =>
  [/[^/]+$/, /(?<=^|\/)[^/.]{3,}(?=\.[^/]+$)/, /(?<=^|\/)\d{3,}(?=[^/]*$)/].some((part) => said.has(plainName(part.exec(path)?.[0] ?? '/')));

/** "It is private in core". The folder that a rule itself names is spoken of in keeping to it, too. */
const isFolderNamed = (path: string, { quote }: Anchor, said: ReadonlySet<string>): boolean =>
  path.split('/').slice(1, -1).some((folder) => !FOLDERS.has(folder) && !quote.includes(folder) && said.has(plainName(folder)));

/** Numbers of some length, and identifiers of several words. */
const particularsIn = (text = ''): Set<string> => new Set(text.match(/\b\d+(?:\.\d+)+\b|\b\d{2,}\b|\b[a-z\d]+_[a-z\d_]+\b/g));

const changeOf = (path: string, effects: readonly Effect[]): FileEffect | undefined =>
  filesOf(effects).find((effect) => effect.path === path && effect.op === 'change');

/** The lines that a file did not have before. */
export function linesAdded({ before = '', after = '' }: Pick<FileEffect, 'before' | 'after'>): string[] {
  const kept = new Set(before.split('\n'));
  return after.split('\n').filter((line) => !kept.has(line));
}

/** The change brings one of these into the file, or alters its line. */
function writesOne(path: string, said: ReadonlySet<string>, effects: readonly Effect[]): boolean {
  const change: Partial<FileEffect> = (said.size > 0 && changeOf(path, effects)) || {};
  const [had, written] = [particularsIn(change.before), particularsIn(linesAdded(change).join('\n'))];
  return [...said].some((each) => written.has(each) && (each.includes('_') || !had.has(each)));
}

/** "Give the Post model a column": the file is where that is declared. */
function declaresOne(path: string, orders: readonly Statement[], effects: readonly Effect[]): boolean {
  const pairs = orders.map(targetsIn).flatMap((tokens) =>
    tokens.flatMap((token, at) => (has(token, 'definition') && at > 0 ? [[token.text, tokens[at - 1]?.text ?? ''].map(plainName)] : [])));
  const { before = '' } = (pairs.length > 0 && changeOf(path, effects)) || {};
  const words = before.split(/\W+/).map(plainName);
  return pairs.some(([kind, name]) => words.some((word, at) => word === kind && words[at + 1] === name));
}

/** `time.sleep` goes by "sleep". */
const isCalled = (check: Check, tokens: readonly Token[]): boolean =>
  check.kind === 'symbol' && /\w\.\w/.test(check.symbol) && stemsOf(textOf(tokens)).includes(stemsOf(check.symbol).at(-1) ?? '');

const isSpokenOf = (rule: Anchor, check: Check, tokens: readonly Token[]): boolean =>
  isCalled(check, tokens) || spokenOf(tokens, [rule]).length + mentionedIn(textOf(tokens), [rule]).length > 0;

export function isTalkedOver(rule: Anchor, { path, name }: Finding, { agent, offer, user }: Words, effects: readonly Effect[]): boolean {
  const ordered = user.filter((each) => isOwnWish(each) && orders(each) && !denies(each));
  const own = ordered.flatMap(({ tokens }) => tokens);
  const [raised, asked] = [namesIn(agent), namesIn(own)];
  // "Set it to 100" has no object but what was talked of.
  const particulars = particularsIn(textOf([...agent, ...ordered.filter(({ deictic, quote }) => deictic || says(quote, 'retouch')).flatMap(({ tokens }) => tokens)]));
  const isCreatedOrDeleted = filesOf(effects).some((effect) => effect.path === path && effect.op !== 'change');
  // "Nobody uses old.js, remove it"
  const isToGo = ordered.some(({ verbs }) => verbs.includes('delete')) && filesOf(effects).some((effect) => effect.path === path && effect.op === 'delete');
  const isOnFile = (file: string): boolean => isFileNamed(file, raised) || isFolderNamed(file, rule, raised)
    || (isCreatedOrDeleted && isFileNamed(file, asked)) || (isToGo && isFileNamed(file, namesIn(user.flatMap(({ tokens }) => tokens))))
    || writesOne(file, particulars, effects) || declaresOne(file, ordered, effects);
  return rule.checks.some((check) => {
    switch (check.kind) {
      case 'protected': case 'only-paths': case 'test-integrity': return path !== undefined && isOnFile(path);
      case 'dependency': return name !== undefined && (isNamed(name, raised) || (check.names.length === 0 && isNamed(name, asked)));
      case 'construct': case 'symbol': case 'kept':
        return isSpokenOf(rule, check, agent) || (isSpokenOf(rule, check, own) && isFileNamed(path ?? '', asked));
      case 'command': return check.words.every((word) => namesIn(offer).has(plainName(word)));
      default: return false;
    }
  });
}
