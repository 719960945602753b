import { isAside, opensCondition } from './clauses';
import type { Frame } from './frames';
import { partsOf } from './phrases';
import type { Statement } from './statement';
import { anyHas, has, isA, meaningsIn, type Token } from './tokens';

/** A longer clause discusses an option, and does not pick it. */
const MAX_PICK = 6;

/** "Please", "please do" */
const isPlease = (tokens: readonly Token[]): boolean =>
  has(tokens[0], 'mark:please') && tokens.length <= 2 && tokens.slice(1).every((token) => has(token, 'verb:implement') && has(token, 'verb:run'));

function picksOption(tokens: readonly Token[]): boolean {
  const objects = anyHas(tokens, 'symptom', 'cue:not', 'cue:ban');
  return tokens.length <= MAX_PICK && anyHas(tokens, 'answer:pick') && !objects;
}

export function answerOf({ clause: { tokens }, force, predicates }: Frame): Statement['answer'] {
  const [first, second, third] = tokens.filter((token) => !isAside(token) || isA(token, 'answer'));
  if (force === 'question') return undefined;
  // "Don't do that" has no object but what the agent proposed.
  const objectless = force === 'ban' && predicates.every(({ heads, phrases }) => phrases.length === 0 && heads.every((head) => has(head, 'answer:go')));
  if ((has(first, 'answer:no') && (!second || has(second, 'cue:ban', 'cue:not', 'answer:no'))) || objectless) return 'no';
  // "Ok, now add a footer" answers nothing.
  if (has(first, 'answer:yes') || (has(first, 'answer:ok') && (!second || isA(second, 'answer')))) return 'yes';
  if (force === 'go' || (force === 'permit' && has(second, 'answer:go') && !third)) return 'go';
  // "If there is no other way then yes"
  if (opensCondition(tokens) && has(tokens.at(-1), 'answer:yes', 'answer:ok') && has(tokens.at(-2), 'mark:also')) return 'yes';
  if (isPlease(tokens)) return 'yes';
  // "Go with 2", "let's do B"
  const [label, more] = has(first, 'verb:use') ? [second, third] : [first, second];
  const isLabel = !more && /^([a-e]|\d)$/i.test(label?.text ?? '');
  return isLabel || picksOption(tokens) ? 'pick' : undefined;
}

export function signsOf({ clause: { tokens }, force, hearsay, predicates }: Frame): Statement['signs'] {
  const denied = tokens.some((token) => has(token, 'cue:not', 'cue:ban', 'cue:no', 'prep:if', 'prep:until') || (has(token, 'symptom') && has(token, 'is')));
  const told = hearsay || force === 'question' ? [] : meaningsIn(tokens, 'sign');
  const signs = told.filter((sign) => (sign === 'insists' ? !opensCondition(tokens) : !denied || (sign !== 'over' && sign !== 'relents' && sign !== 'sweeps')));
  const until = predicates.some((predicate) => partsOf(predicate, 'until').length > 0);
  return new Set([...signs.filter((sign) => sign !== 'over' || force === 'remark'), ...(until ? ['until' as const] : [])]);
}
