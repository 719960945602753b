import { firstWord, isAside, isCue, isVerb } from './clauses';
import type { Parts, Setting } from './force';
import { anyHas, has, isA, isOnly, type Token } from './tokens';

/** More words than this before a cue are no mere place, as "in the tests" is. */
const MAX_PLACE = 6;

export const isPersonal = (token: Token): boolean => has(token, 'subject', 'we', 'is', 'question', 'that') && !has(token, 'article', 'its');

/** What "not …" and "instead of …" can follow: a command, or a bare answer or name, as in "fetch, not axios". */
export function isDirective(previous: Setting['previous']): boolean {
  if (!previous || previous.force === 'question') return false;
  const words = previous.clause.tokens.filter((token) => !isAside(token));
  // "So that instead of …" goes on to describe a result.
  return previous.force !== 'remark' || (words.length === 1 && previous.clause.joint !== 'so' && previous.clause.link?.text !== '(');
}

export const isBarePronoun = (token: Token): boolean => has(token, 'pronoun') && !has(token, 'article');

/** The subject is a person, or more than a mere "it". */
export const hasOtherSubject = (lead: readonly Token[]): boolean => lead.some(isPersonal) && !isOnly(lead, 'pronoun');

/** The cue's subject stands before a parenthesis, and what is inside that is not it. */
export const followsParenthesis = ({ lead, clause }: Parts): boolean => lead.length === 0 && clause.link?.text === ')';

/** A verb that "we don't" makes a rule with. "We don't update it" could be a bug. */
const isCustom = (verb: Token | undefined): boolean =>
  !verb?.inflected && (has(verb, 'verb:choose', 'act:force-push', 'act:commit', 'act:push') || (has(verb, 'verb:change') && !has(verb, 'verb:upgrade')));

/** Nothing before the cue makes it a statement about someone or something else. */
export function addressesAgent({ lead, rest, language, clause }: Parts): boolean {
  // "We never use var" is a convention. "We never call it" is a bug report.
  if (isOnly(lead, 'we')) return isCustom(firstWord(rest)) && clause.joint !== 'so' && clause.joint !== 'because' && !rest.some(isBarePronoun);
  if (lead.some(isPersonal)) return false;
  const placed = (has(lead[0], 'prep:in', 'prep:for') && lead.length <= MAX_PLACE) || (has(lead[0], 'upon') && lead.length === 2);
  return lead.length === 0 || language.objectFirst === true || placed || isOnly(lead, 'verb:use', 'verb:create', 'verb:change', 'verb:write', 'verb:run');
}

/** "It loads but no comments": the cue goes on with a report. */
export function continuesReport({ clause, previous, body, language }: Parts): boolean {
  if (previous?.force === 'remark' && clause.link?.text === '(') return true;
  if (previous?.force !== 'remark' || clause.joint === 'so') return false;
  // "Type the responses, and no any": the first has a verb that we lack.
  const [verb, object] = previous.clause.tokens;
  const takesObject = has(object, 'definite') || (language.objectFirst === true && verb?.tags.length === 0 && has(object, 'article'));
  if (takesObject && !verb?.common && !isA(verb, 'prep') && !anyHas(previous.clause.tokens, 'is', 'symptom', 'subject', 'we')) return false;
  if (anyHas(body, 'adjective:new', 'mark:please', 'mark:yet', 'mark:until', 'ought')) return false;
  const goesOn = ['and', 'but', 'because', 'or'].includes(clause.joint);
  return goesOn || previous.clause.tokens.some((token) => has(token, 'symptom') || (has(token, 'cue:no', 'cue:ban') && previous.clause.tokens.length > 1));
}

/** "We stage them but don't commit", "the header should stay and never overlap": the subject of the clause before goes on. */
export function sharesSubject({ clause, previous, language }: Parts): boolean {
  // "用户不能删除，也不允许修改"
  const describes = previous?.force === 'remark' || (has(clause.tokens[1], 'cue:not') && anyHas(previous?.clause.tokens.slice(1) ?? [], 'cue:not'));
  if (language.script && previous && describes && has(clause.tokens[0], 'mark:also')) return previous.clause.tokens.some(isCue);
  const tokens = previous?.force === 'remark' && (clause.joint === 'and' || clause.joint === 'but') ? previous.clause.tokens : [];
  const bindsThing = has(tokens[0], 'article') && anyHas(tokens, 'modal') && has(clause.tokens[0], 'never');
  return bindsThing || tokens.some((token, at) => has(token, 'we') && isVerb(tokens[at + 1]) && !tokens[at + 1]?.inflected);
}

/** "The file is read-only, I get EACCES": a cue that is also a symptom, beside another. */
export const isComplaint = ({ cue, symptoms, body }: Parts): boolean => has(cue, 'symptom') && symptoms > 1 && !body.some((token) => isA(token, 'mark'));
