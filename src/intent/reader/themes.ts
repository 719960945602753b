// Whether a clause is about the work or about the product. A rule with no check has only this to tell it from a specification.
import { isName, isThing } from './clauses';
import type { Frame } from './frames';
import type { Theme } from './language';
import { PACKAGES, PROGRAMS } from './names';
import { anyHas, has, isA, overlap, type Token } from './tokens';

const OF_WORK: readonly Theme[] = ['work', 'method', 'standard', 'talk', 'means'];

export const speaksOf = ({ themes }: Frame, ...any: Theme[]): boolean => overlap(themes, any);

export const isKnownTool = ({ spelling: { lower } }: Token): boolean => PACKAGES.has(lower) || PROGRAMS.has(lower);

const isOfWork = (token: Token): boolean =>
  (isA(token, 'group', 'act', 'noun', 'construct') && !has(token, 'article', 'noun:anything')) || isKnownTool(token)
    || (isName(token) && /[./]/.test(token.text));

/** It names something that a developer handles. */
export const concernsWork = (frame: Frame): boolean => speaksOf(frame, ...OF_WORK) || frame.body.some(isOfWork);

/** It tells what the product does, or first names something that its user sees: "the button's code", but not "the tests of the button". */
export function concernsProduct({ themes, clause: { tokens } }: Frame): boolean {
  const verb = tokens.find((token) => isA(token, 'verb') && !isThing(token));
  const behaves = has(verb, 'verb:behave') && !verb?.inflected && !themes.includes('secret');
  return behaves || themes.find((theme) => theme === 'product' || OF_WORK.includes(theme)) === 'product';
}

export const concernsWorkAlone = (frame: Frame): boolean => concernsWork(frame) && !speaksOf(frame, 'product');

/** A title lays nothing down unless it opens with a cue. Nor does one word by itself, or "could we use …?". */
export function isIdle({ sentence, clause: { joint, tokens }, verbs }: Frame): boolean {
  const suggests = sentence.asks && verbs.includes('choose') && anyHas(sentence.tokens, 'offer', 'question');
  const isFragment = tokens.length === 1 && /^[a-z-]+$/i.test(tokens[0]?.text ?? '') && joint === 'start' && !sentence.listed;
  return suggests || isFragment || (sentence.title && (joint !== 'start' || !isA(tokens[0], 'cue')));
}
