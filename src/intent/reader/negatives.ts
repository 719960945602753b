import { addressesAgent, continuesReport, followsParenthesis, hasOtherSubject, isBarePronoun, isDirective, sharesSubject } from './addressee';
import { firstWord, isAside, isCommand, isName, isSeparator, isThing, isVerb, verbIn } from './clauses';
import type { CueRule, Parts, Reading } from './force';
import { PROGRAMS } from './names';
import { anyHas, BORROWED, has, isA, isOnly, isStressed, retagged, type Token } from './tokens';

/** "Nothing in db/ should change" has the same parts as "change nothing in db/". */
export function verbFirst(tokens: readonly Token[]): Token[] {
  const at = tokens.findIndex((token, index) => has(token, 'modal') && isVerb(tokens[index + 1]) && !has(tokens[index + 1], 'verb:behave', 'verb:task'));
  if (at < 0) return [...tokens];
  const verb = tokens[at + 1] as Token;
  // In "nothing should import enzyme", the subject is the one who does it.
  const subject = has(verb, 'verb:use') && !verb.inflected ? tokens.slice(0, at).filter((token) => !has(token, 'noun:anything')) : tokens.slice(0, at);
  const placed = isA(subject[0], 'prep');
  return [verb, ...(placed ? [] : subject), ...tokens.slice(at + 2), ...(placed ? subject : [])];
}

/** "This library must never panic", "code in domain/ must not import requests": the place that the subject names, if it is our code. */
function codeAsSubject(lead: readonly Token[]): Token[] | undefined {
  const isGeneral = (token: Token): boolean =>
    has(token, 'noun:code', 'noun:files', 'noun:anything', 'article', 'prep:in', 'folder') || isA(token, 'adjective');
  const [first, second] = lead.filter((token) => !isGeneral(token));
  if (!first) return anyHas(lead, 'noun:code') ? [] : undefined;
  return !second && (first.text.includes('/') || isA(first, 'group')) ? [retagged({ ...first, kind: 'word' }, 'prep:in'), first] : undefined;
}

/** Whether "it can't be changed" is likely a rule. Of a field, as opposed to a file, it is likely a bug report. */
const isFixed = (subject: Token, verb: Token): boolean =>
  has(subject, 'noun:threshold', 'noun:files') || (isName(subject) && (!has(verb, 'verb:change') || /[./]|^[A-Z_]+$/.test(subject.text)));

/** "The field can't be edited" reports a bug. "The urls can't change" and "axios can't be used" do not. */
function cannotForbids({ lead, rest, symptoms, language }: Parts, verb: Token): boolean {
  if (!language.objectFirst && verb !== firstWord(rest)) return false;
  const forbids = verb.inflected ? lead.some((token) => isFixed(token, verb)) && symptoms === 0 : has(verb, 'verb:change', 'verb:delete');
  return forbids && has(verb, 'verb:change', 'verb:delete', 'verb:rename', 'verb:choose', 'verb:weaken');
}

/** The subject becomes the object of all the verbs: "it must not be renamed or dropped". */
function banOnSubject({ rest, body, language }: Parts, verb: Token): Reading | undefined {
  const from = rest.indexOf(verb);
  const next = rest.slice(from + 1).find((token) => !isAside(token));
  // In "the app must never access …" and "… never push", the subject is the one who does it.
  const isDoer = has(verb, 'verb:use') || isA(verb, 'act');
  if ((next && !isA(next, 'prep') && !isSeparator(next)) || (isDoer && !verb.inflected && !language.objectFirst)) return undefined;
  const end = rest.findIndex((token, at) => at > from && !isVerb(token) && !isSeparator(token));
  const verbs = rest.slice(from, end < 0 ? undefined : end);
  return { force: 'ban', body: [...verbs, ...body.filter((token) => !verbs.includes(token))], ifGrounded: true };
}

/** "db/ must not be edited". With an object after the verb it is about the product: "guests must not edit comments". */
export const modal: CueRule = (parts) => {
  const { cue, lead, rest, body, clause, symptoms, language } = parts;
  const verb = verbIn(rest);
  const firm = has(cue, 'cue:mustNot') && !has(cue, 'symptom');
  if (followsParenthesis(parts)) return undefined;
  if (lead.length === 0 && (clause.joint !== 'and' || clause.tokens[0] !== cue)) {
    // In "shouldnt the id be a string", a subject follows: it asks.
    const isInverted = language.inflect !== undefined && !isVerb(firstWord(rest)) && !isA(firstWord(rest), 'construct');
    const forbids = has(cue, 'cue:mustNot') ? firm && !isInverted : language.objectFirst === true && has(verb, 'verb:use', 'verb:change');
    return forbids && { force: 'ban', body, ifGrounded: true };
  }
  const place = firm ? codeAsSubject(lead) : undefined;
  const aboutUse = isA(rest[0], 'construct') || (has(verb, 'verb:use', 'verb:create') && !verb?.inflected);
  if (place && aboutUse) return { force: 'ban', body: [...rest, ...place], ifGrounded: true };
  const complains = has(cue, 'symptom') && (symptoms > 1 || anyHas(rest, 'prep:like'));
  if (!verb || hasOtherSubject(lead) || complains) return undefined;
  return (!has(cue, 'cue:cannot') || cannotForbids(parts, verb)) && banOnSubject(parts, verb);
};

/** "Don't make the tests pass by deleting them" forbids the means, and wants the end. "Avoid the conflict by rebasing" wants the means. */
export function meansIn(tokens: readonly Token[]): Reading | undefined {
  const at = tokens.findIndex((token, index) => has(token, 'by') && tokens[index + 1]?.inflected === 'doing');
  const object = tokens.slice(0, at).find(isThing);
  if (at <= 0 || has(tokens[0], 'article') || (!isVerb(tokens[0]) && tokens[0]?.common)) return undefined;
  return { force: 'ban', body: tokens.slice(at + 1).map((token) => (object && isBarePronoun(token) ? object : token)) };
}

/** "Unwrap is fine in tests but not in src" */
function butNotThere({ rest, previous }: Parts): Reading | undefined {
  const permit = previous?.force === 'permit' && has(rest[0], 'prep:in') ? previous.clause.tokens : [];
  const at = permit.findIndex((token) => has(token, 'cue:fine'));
  return at > 0 ? { force: 'ban', body: [...permit.slice(0, at), ...rest], verb: 'use', nominal: true, ifGrounded: true } : undefined;
}

export const negation: CueRule = (parts) => {
  const { cue, lead, rest, language: { objectFirst, indicative }, previous } = parts;
  if (!addressesAgent(parts) || (objectFirst && lead.length === 0 && continuesReport(parts) && !isCommand(rest))) return undefined;
  if (sharesSubject(parts)) return undefined;
  const elsewhere = butNotThere(parts);
  if (elsewhere) return elsewhere;
  // "Nichts" is both cue and object.
  const body = isThing(cue) ? [cue, ...parts.body] : parts.body;
  const next = objectFirst ? verbIn(body) : firstWord(rest);
  const nominal = !isVerb(next) || (isThing(next) && rest.length === 1);
  if (lead.length === 0 && isDirective(previous) && nominal) return { force: 'contrast', body, nominal };
  if (isVerb(next)) {
    // "Never used it" is a report.
    // A bare "not" needs a command to lean on: "commit, but not push".
    const leans = !has(cue, 'bare') || cue.start === BORROWED || parts.commands || isDirective(previous) || lead.length > 0;
    const commands = leans && !next?.inflected && !indicative?.test(next?.text ?? '');
    return commands && { force: 'ban', body, ifGrounded: objectFirst && lead.some((token) => !isVerb(token)) };
  }
  const plain = !next || ((isA(next, 'construct') || isName(next) || isStressed(cue)) && !continuesReport(parts));
  return has(cue, 'never') && plain && { force: 'ban', body };
};

/** "No edit the other file" and "no commit and push" answer, then ask. A ban would say "or". */
function answersThenAsks({ cue, rest: [first, second] }: Parts): boolean {
  const commands = has(cue, 'answer:no') && isVerb(first) && !first?.inflected && !isThing(first);
  return commands && ((isA(first, 'verb') && isName(second)) || has(second, 'article', 'pronoun', 'and'));
}

/** "Nothing changed", "no tests skipped" and a bare "no change" report. */
function reportsOutcome({ cue, rest, lead, language, clause }: Parts): boolean {
  // "No new packages are required", "no prints remain"
  if (language.inflect && has(clause.tokens.at(-1), 'cue:require', 'cue:stays') && !anyHas(clause.tokens, 'firm')) return true;
  if (language.inflect && lead.length === 0 && isOnly(rest, 'verb:change') && !rest[0]?.common) return has(cue, 'answer:no');
  const last = has(cue, 'answer:no') && !has(rest.at(-2), 'modal') ? rest.at(-1) : undefined;
  const verb = isThing(cue) ? rest[0] : last;
  if (isThing(cue) && verb?.inflected === 'does') return true;
  return verb?.inflected === 'done' && !isAside(verb) && !has(verb, 'mark:please');
}

export const noSuchThing: CueRule = (parts) => {
  const { cue, lead, rest } = parts;
  if (answersThenAsks(parts)) return { force: 'request', body: rest };
  // "Commit yes, push no"
  if (has(cue, 'answer:no') && rest.length === 0 && lead.length === 1 && isA(lead[0], 'act') && has(parts.previous?.clause.tokens.at(-1), 'answer:yes')) return { force: 'ban', body: lead };
  // "The no axios rule" names a rule, and gives none.
  if (has(rest.at(-1), 'sign:rule') && rest.length > 1 && has(parts.previous?.clause.tokens.at(-1), 'article')) return undefined;
  // "That can wait, and no pushing", "look around but no kubectl delete"
  const [only] = rest.length === 1 ? rest : [];
  const isCurrent = parts.symptoms === 0 && !anyHas(parts.previous?.clause.tokens ?? [], 'is');
  const bansAct = (only?.inflected === 'doing' && isA(only, 'act')) || (only?.kind === 'code' && PROGRAMS.has(/^(\S+) /.exec(only.text)?.[1] ?? '') && isCurrent);
  // "Uses no dependencies" describes.
  if (lead[0]?.inflected === 'does' || reportsOutcome(parts) || !addressesAgent(parts) || parts.body.length === 0) return undefined;
  if (continuesReport(parts) && !bansAct) return undefined;
  // "Make no changes" has its verb already.
  const words = isOnly(lead, 'verb:create') && has(rest[0], 'verb:change') ? rest : parts.body;
  const body = verbFirst(isThing(cue) ? [cue, ...words] : words);
  const describes = body.some((token) =>
    has(token, 'is') && !has(token, 'ought') && !isAside(token) && !body.slice(0, body.indexOf(token)).some((each) => isA(each, 'prep')));
  return !describes && { force: 'ban', body, nominal: !isVerb(body[0]) || lead.length === 0, ifGrounded: true };
};
