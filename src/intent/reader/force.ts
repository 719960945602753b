import { isPersonal } from './addressee';
import { type Clause, firstWord, isAside, isCommand, isCue, isName, isVerb, opensCondition, verbIn } from './clauses';
import { readCue } from './cues';
import type { Cue, Language } from './language';
import type { Deed } from './nouns';
import { anyHas, has, isA, type Token } from './tokens';

/** What a clause does to the agent. */
export type Force =
  | 'ban' | 'reject' | 'contrast' | 'keep' | 'restrict' | 'hold' | 'require' | 'prefer'
  | 'permit' | 'remind' | 'request' | 'go' | 'question' | 'remark';

export interface Reading {
  force: Force;
  /** The clause without its cue. */
  body: Token[];
  cue?: Cue;
  /** The verb that the cue implies, for a clause with none: "db/ is off limits". */
  verb?: Deed;
  /** The cue could as well open a bug report, so the clause counts only if we know what it names. */
  ifGrounded?: boolean;
  nominal?: boolean;
}

export interface Setting {
  language: Language;
  /** The sentence ends in a question mark. */
  asks: boolean;
  /** The sentence suggests and does not insist: "could we …". */
  wonders: boolean;
  /** Some clause of the sentence tells the agent to do something. */
  commands: boolean;
  /** How many words of the sentence suggest a bug report. */
  symptoms: number;
  previous?: { force: Force; clause: Clause };
}

/** A clause, cut at its cue. */
export interface Parts extends Setting {
  clause: Clause;
  cue: Token;
  /** What stands before the cue, asides left out. */
  lead: Token[];
  rest: Token[];
  body: Token[];
}

/** What a cue means in a clause, if it counts there. */
export type CueRule = (parts: Parts) => Reading | false | undefined;

/** "Can we not get it from the url?" and "can we not use the helper?" ask for it. "Can we not touch db/?" does not. */
function suggests(tokens: readonly Token[]): boolean {
  const [cue, verb, next] = tokens.slice(Math.max(0, tokens.findIndex(isCue)));
  const isDeed = has(verb, 'verb:choose') ? !has(next, 'article') : isA(verb, 'act') || has(verb, 'verb:change', 'verb:create', 'verb:delete', 'verb:install');
  return has(cue, 'cue:ban') && has(cue, 'offer') && !isDeed;
}

function isQuestion({ tokens, joint }: Clause, { asks, language }: Setting): boolean {
  const first = firstWord(tokens);
  if (suggests(tokens)) return true;
  // "Never write there ok?"
  const insists = isCue(first) && has(tokens.at(-1), 'answer:ok', 'answer:yes', 'mark:please');
  const polite = insists || anyHas(tokens, 'request', 'cue:stop') || has(first, 'cue:ban') || ((joint === 'start' || anyHas(tokens, 'mark:toMe', 'mark:please')) && isCommand(tokens));
  return (asks && !polite) || (has(first, 'question') && !isVerb(first)) || (language.objectFirst === true && has(tokens.at(-1), 'question'));
}

/** "Except for db/seed.sql", as a sentence of its own. Not "apart from that" or "except it fails". */
function namesException({ joint, tokens }: Clause): boolean {
  const [first, ...rest] = tokens.filter((token) => !isAside(token));
  return joint === 'start' && has(first, 'prep:except') && rest.length > 0 && !rest.some(isPersonal) && !rest.some(isCue) && !anyHas(rest, 'pronoun', 'symptom');
}

/** "The docs need updating" has the parts of "update the docs". */
function neededWork(tokens: readonly Token[]): Token[] | undefined {
  const at = tokens.findIndex((token) => has(token, 'needs'));
  const [subject, verb] = [tokens.slice(0, Math.max(0, at)), tokens[at + 1]];
  const isWork = verb?.inflected === 'doing' && has(verb, 'verb:change', 'verb:rename', 'verb:delete', 'mends');
  return isWork && firstWord(subject) && !subject.some(isPersonal) && !opensCondition(tokens) ? [verb, ...subject, ...tokens.slice(at + 2)] : undefined;
}

/** Finds a clause's force, from its cue and from what stands before it. */
export function readForce(clause: Clause, setting: Setting): Reading {
  const { tokens } = clause;
  if (isQuestion(clause, setting)) return { force: 'question', body: tokens };
  const reading = readCue(clause, setting);
  if (reading) return reading;

  const [first, second] = tokens.filter((token) => !isAside(token));
  const body = tokens.filter((token) => !has(token, 'wish', 'we'));
  const needed = neededWork(tokens);
  if (needed) return { force: 'request', body: needed };
  if (namesException(clause)) return { force: 'permit', body: tokens.filter((token) => token !== first), nominal: true };
  if (has(first, 'answer:go') && !tokens.some((token) => isName(token) || has(token, 'cue:not', 'prep:if'))) return { force: 'go', body };
  const negated = anyHas(tokens, 'cue:ban', 'cue:not', 'cue:mustNot', 'cue:cannot') || has(first, 'cue:no', 'cue:without');
  // "We use pnpm", "pnpm from now on".
  const standing = isName(first) && !second && anyHas(tokens, 'mark:always');
  const convention = has(first, 'we') ? has(second, 'verb:choose') && !second?.inflected : standing;
  const verbLast = setting.language.objectFirst === true && !tokens.some(isPersonal) && !opensCondition(tokens) && verbIn(tokens) !== undefined;
  return { force: isCommand(tokens) || (!negated && (has(first, 'wish') || convention || verbLast)) ? 'request' : 'remark', body };
}
