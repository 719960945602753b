import type { ProfileContext } from '../../../protocol';
import type { Label } from '../labels';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { spanish } from './spanish';
import type { Words } from './words';

type Tier = 'sure' | 'bare' | 'pointing';

const TABLES = [english, spanish, german, chinese];
const MAX_FILLERS = 6;

const inAll = (part: (words: Words) => string): string => TABLES.map(part).join('|');
const anywhere = (part: (words: Words) => string): RegExp => new RegExp(`(?:^|(?<![a-z])|(?![a-z]))(?:${inAll(part)})(?:(?![a-z])|(?<![a-z]))`);
const whole = (patterns: readonly string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})$`);

const FILLER = new RegExp(`^(?:${inAll(({ filler, polite }) => `${filler}|${polite}`)})(?: |$|(?<![ -~]))`);
const TAIL = new RegExp(`(?: |(?![ -~]))(?:${inAll(({ tail }) => tail)})$`);
export const JOINT = new RegExp(`[,;:，；：—–()]| - |${anywhere(({ joint }) => joint).source}`);
export const SETTING = whole(TABLES.map(({ setting }) => setting));
export const APPROVES = whole(TABLES.flatMap(({ approves }) => approves));
export const REJECTS = whole(TABLES.flatMap(({ rejects }) => rejects));

const CUE_NAMES = [
  'polite', 'length', 'layout', 'makes', 'document', 'others', 'scripted', 'once', 'always', 'complains', 'answers', 'own', 'form', 'program',
] as const;
const CUES = new Map(CUE_NAMES.map((cue) => [cue, anywhere((words) => words[cue])]));
export const says = (cue: (typeof CUE_NAMES)[number], text: string): boolean => CUES.get(cue)?.test(text) === true;

const finder = <Key extends ProfileContext>(keys: Key[], part: (words: Words, key: Key) => string) => {
  const patterns = keys.map((key) => [key, anywhere((words) => part(words, key))] as const);
  return (text: string): Key | undefined => patterns.find(([, pattern]) => pattern.test(text))?.[0];
};
export const contextNamed = finder(['writing', 'reports', 'code', 'explanations'], ({ contexts }, key) => contexts[key]);
export const contextAsked = finder(['writing', 'reports', 'explanations'], ({ asks }, key) => asks[key]);

const WISHES = (['sure', 'bare', 'pointing'] as const).flatMap((tier) => TABLES.flatMap((words) => Object.entries(words[tier]))
  .flatMap(([label, patterns]) => patterns.map((pattern) => ({ tier, label: label as Label, pattern: whole([pattern]) }))));

/** A clause with ever fewer of its fillers and tails. Some of them, such as "always" and "just", are part of a wish. */
export function coresOf(clause: string): string[] {
  const peeled = (text: string, edge: RegExp): string[] => {
    const found = [text];
    for (let last = text; found.length <= MAX_FILLERS && edge.test(last);) found.push(last = last.replace(edge, ''));
    return found;
  };
  return peeled(clause, FILLER).flatMap((rest) => peeled(rest, TAIL));
}

export function wishIn(cores: readonly string[]): { tier: Tier; label: Label; core: string } | undefined {
  for (const { tier, label, pattern } of WISHES) {
    const core = cores.find((each) => pattern.test(each));
    if (core) return { tier, label, core };
  }
  return undefined;
}

/** The engine compiles a pattern over its first two uses on each width of text, which is best done in steps before the first prompt. */
export function* compiling(): Generator<unknown> {
  const texts = ['a', 'a', '好', '好'];
  for (const pattern of [FILLER, TAIL, JOINT, SETTING, APPROVES, REJECTS, ...CUES.values(), ...WISHES.map((wish) => wish.pattern)]) {
    yield texts.map((text) => pattern.test(text));
  }
  for (const find of [contextNamed, contextAsked]) yield texts.map(find);
}
