import { type Clause, firstWord, isAside, isCommand, isCue, isName, isSeparator, isThing, isVerb } from './clauses';
import type { Cue, Language } from './language';
import type { Deed } from './nouns';
import { has, isA, isStressed, meanings, type Token } from './tokens';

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

interface Parts extends Setting {
  clause: Clause;
  cue: Token;
  /** What stands before the cue, asides left out. */
  lead: Token[];
  rest: Token[];
  body: Token[];
}

type Rule = (parts: Parts) => Reading | false | undefined;

/** More words than this before a cue are no mere place, as "in the tests" is. */
const MAX_PLACE = 6;

const isPersonal = (token: Token): boolean => has(token, 'subject', 'we', 'is', 'question', 'that') && !has(token, 'article', 'its');
const verbIn = (tokens: readonly Token[]): Token | undefined => tokens.find((token) => isVerb(token) && !isThing(token)) ?? tokens.find(isVerb);
const isNominal = (tokens: readonly Token[]): boolean => tokens.find((token) => isVerb(token) && !isThing(token))?.inflected === 'does';
/** What "not …" and "instead of …" can follow: a command, or a bare answer or name, as in "fetch, not axios". */
const isDirective = (previous: Setting['previous']): boolean =>
  previous !== undefined && previous.force !== 'question' && (previous.force !== 'remark' || previous.clause.tokens.filter((token) => !isAside(token)).length === 1);
const isOnly = (tokens: readonly Token[], ...tags: Token['tags']): boolean => tokens.length === 1 && has(tokens[0], ...tags);

/** A verb that "we don't" makes a rule with. "We don't update it" could be a bug. */
const isCustom = (verb: Token | undefined): boolean =>
  !verb?.inflected && (has(verb, 'verb:choose', 'act:force-push', 'act:commit', 'act:push') || (has(verb, 'verb:change') && !has(verb, 'verb:upgrade')));

/** Nothing before the cue makes it a statement about someone or something else. */
function addressesAgent({ lead, rest, language, clause }: Parts): boolean {
  // "We never use var" is a convention. "We never call it" is a bug report.
  if (isOnly(lead, 'we')) return isCustom(firstWord(rest)) && clause.joint !== 'so' && clause.joint !== 'because' && !rest.some((token) => has(token, 'pronoun') && !has(token, 'article'));
  if (lead.some(isPersonal)) return false;
  const placed = has(lead[0], 'prep:in', 'prep:for') && lead.length <= MAX_PLACE;
  return lead.length === 0 || language.objectFirst === true || placed || isOnly(lead, 'verb:use', 'verb:create', 'verb:change', 'verb:write', 'verb:run');
}

/** "It loads but no comments": the cue goes on with a report. */
function continuesReport({ clause, previous, body }: Parts): boolean {
  if (previous?.force === 'remark' && clause.link?.text === '(') return true;
  if (previous?.force !== 'remark' || clause.joint === 'so' || body.some((token) => has(token, 'adjective:new', 'mark:please', 'mark:yet', 'mark:until'))) return false;
  const goesOn = ['and', 'but', 'because', 'or'].includes(clause.joint);
  return goesOn || previous.clause.tokens.some((token) => has(token, 'symptom') || (has(token, 'cue:no') && previous.clause.tokens.length > 1));
}

/** "We stage them but don't commit": the subject of the clause before goes on. */
function sharesSubject({ clause, previous }: Parts): boolean {
  const tokens = previous?.force === 'remark' && (clause.joint === 'and' || clause.joint === 'but') ? previous.clause.tokens : [];
  return tokens.some((token, at) => has(token, 'we') && isVerb(tokens[at + 1]) && !tokens[at + 1]?.inflected);
}

/** "Nothing in db/ should change" has the same parts as "change nothing in db/". */
function verbFirst(tokens: readonly Token[]): Token[] {
  const at = tokens.findIndex((token, index) => has(token, 'modal') && isVerb(tokens[index + 1]) && !has(tokens[index + 1], 'verb:behave', 'verb:task'));
  if (at < 0) return [...tokens];
  const verb = tokens[at + 1] as Token;
  // In "nothing should import enzyme", the subject is the one who does it.
  const subject = has(verb, 'verb:use') && !verb.inflected ? tokens.slice(0, at).filter((token) => !has(token, 'noun:anything')) : tokens.slice(0, at);
  const placed = isA(subject[0], 'prep');
  return [verb, ...(placed ? [] : subject), ...tokens.slice(at + 2), ...(placed ? subject : [])];
}

/** "The file is read-only, I get EACCES": a cue that is also a symptom, beside another. */
const isComplaint = ({ cue, symptoms, body }: Parts): boolean => has(cue, 'symptom') && symptoms > 1 && !body.some((token) => isA(token, 'mark'));

const whenAddressed = (force: Force, more: Partial<Reading> = {}): Rule => (parts) => addressesAgent(parts) && { force, body: parts.body, ...more };

/** A cue that follows its object: "db/ is off limits". */
const afterObject = (force: Force, more: Partial<Reading> = {}): Rule => (parts) =>
  (!parts.lead.some(isPersonal) || isOnly(parts.lead, 'pronoun')) && !isComplaint(parts) && { force, body: parts.body, nominal: true, ifGrounded: true, ...more };

/** "This library must never panic", "code in domain/ must not import requests": the place that the subject names, if it is our code. */
function codeAsSubject(lead: readonly Token[]): Token[] | undefined {
  const [first, second] = lead.filter((token) => !has(token, 'noun:code', 'noun:files', 'noun:anything', 'article', 'prep:in', 'folder') && !isA(token, 'adjective'));
  if (!first) return lead.some((token) => has(token, 'noun:code')) ? [] : undefined;
  return !second && (first.text.includes('/') || isA(first, 'group')) ? [{ ...first, kind: 'word', tags: ['prep:in'] }, first] : undefined;
}

/** Whether "it can't be changed" is likely a rule. Of a field, as opposed to a file, it is likely a bug report. */
const isFixed = (subject: Token, verb: Token): boolean =>
  has(subject, 'noun:threshold', 'noun:files') || (isName(subject) && (!has(verb, 'verb:change') || /[./]|^[A-Z_]+$/.test(subject.text)));

/** "db/ must not be edited". With an object after the verb it is about the product: "guests must not edit comments". */
const modal: Rule = ({ cue, lead, rest, body, clause, symptoms, language }) => {
  const verb = verbIn(rest);
  if (lead.length === 0 && (clause.joint !== 'and' || clause.tokens[0] !== cue)) return (has(cue, 'cue:mustNot') ? !has(cue, 'symptom') : language.objectFirst === true && has(verb, 'verb:use', 'verb:change')) && { force: 'ban', body, ifGrounded: true };
  const place = has(cue, 'cue:mustNot') && !has(cue, 'symptom') ? codeAsSubject(lead) : undefined;
  if (place && (isA(rest[0], 'construct') || (has(verb, 'verb:use', 'verb:create') && !verb?.inflected))) return { force: 'ban', body: [...rest, ...place], ifGrounded: true };
  if (!verb || (lead.some(isPersonal) && !isOnly(lead, 'pronoun')) || (has(cue, 'symptom') && (symptoms > 1 || rest.some((token) => has(token, 'prep:like'))))) return undefined;
  // "The field can't be edited" reports a bug. "The urls can't change" and "axios can't be used" do not.
  const forbids = verb.inflected ? lead.some((token) => isFixed(token, verb)) && symptoms === 0 : has(verb, 'verb:change', 'verb:delete');
  if (has(cue, 'cue:cannot') && (!forbids || !has(verb, 'verb:change', 'verb:delete', 'verb:rename', 'verb:choose', 'verb:weaken'))) return undefined;
  const after = rest.slice(rest.indexOf(verb) + 1).filter((token) => !isAside(token));
  if (after.length === 0 || isA(after[0], 'prep') || isSeparator(after[0])) {
    // The subject becomes the object of all the verbs: "it must not be renamed or dropped".
    const end = rest.findIndex((token, at) => at > rest.indexOf(verb) && !isVerb(token) && !isSeparator(token));
    const verbs = rest.slice(rest.indexOf(verb), end < 0 ? undefined : end);
    return { force: 'ban', body: [...verbs, ...body.filter((token) => !verbs.includes(token))], ifGrounded: true };
  }
  return undefined;
};

/** "Don't make the tests pass by deleting them" forbids the means, and wants the end. */
function meansIn(tokens: readonly Token[]): Reading | undefined {
  const at = tokens.findIndex((token, index) => has(token, 'by') && tokens[index + 1]?.inflected === 'doing');
  const object = tokens.slice(0, at).find(isThing);
  return at > 0 ? { force: 'ban', body: tokens.slice(at + 1).map((token) => (object && has(token, 'pronoun') && !has(token, 'article') ? object : token)) } : undefined;
}

const negation: Rule = (parts) => {
  const { cue, lead, rest, language: { objectFirst, indicative }, previous } = parts;
  if (!addressesAgent(parts) || (objectFirst && lead.length === 0 && continuesReport(parts) && !isCommand(rest))) return undefined;
  // "Nichts" is both cue and object.
  const body = isThing(cue) ? [cue, ...parts.body] : parts.body;
  const next = objectFirst ? verbIn(body) : firstWord(rest);
  // "Unwrap is fine in tests but not in src"
  const allowed = previous?.force === 'permit' && has(rest[0], 'prep:in') ? previous.clause.tokens.findIndex((token) => has(token, 'cue:fine')) : -1;
  if (allowed > 0) return { force: 'ban', body: [...previous?.clause.tokens.slice(0, allowed) ?? [], ...rest], verb: 'use', nominal: true, ifGrounded: true };
  if (lead.length === 0 && isDirective(previous) && (!isVerb(next) || (isThing(next) && rest.length === 1))) return { force: 'contrast', body, nominal: true };
  // "Never used it" is a report.
  if (isVerb(next)) return !next?.inflected && !indicative?.test(next?.text ?? '') && { force: 'ban', body, ifGrounded: objectFirst && lead.some((token) => !isVerb(token)) };
  return has(cue, 'never') && (isA(next, 'construct') || isName(next) || !next || isStressed(cue)) && (!continuesReport(parts) || !next) && { force: 'ban', body };
};

const noSuchThing: Rule = (parts) => {
  const [first, second] = parts.rest;
  // "no edit the other file" answers, then asks.
  if (has(parts.cue, 'answer:no') && isA(first, 'verb') && !first?.inflected && !isThing(first) && (isName(second) || has(second, 'article', 'pronoun'))) return { force: 'request', body: parts.rest };
  // "Nothing changed" and "no tests skipped" report.
  const reported = isThing(parts.cue) ? first : has(parts.cue, 'answer:no') && !has(parts.rest.at(-2), 'modal') ? parts.rest.at(-1) : undefined;
  if (reported?.inflected === 'done' && !isAside(reported) && !has(reported, 'mark:please')) return undefined;
  // "Make no changes" has its verb already.
  const words = isOnly(parts.lead, 'verb:create') && has(first, 'verb:change') ? parts.rest : parts.body;
  const body = verbFirst(isThing(parts.cue) ? [parts.cue, ...words] : words);
  const describes = body.some((token) => has(token, 'is') && !isAside(token) && !body.slice(0, body.indexOf(token)).some((each) => isA(each, 'prep')));
  return addressesAgent(parts) && !continuesReport(parts) && parts.body.length > 0 && !describes && { force: 'ban', body, nominal: !isVerb(body[0]) || parts.lead.length === 0, ifGrounded: true };
};

const restriction: Rule = (parts) => {
  const { lead, rest, clause, previous } = parts;
  const body = verbFirst(parts.body);
  // "A bridge library (stdlib only)" describes.
  if (clause.link?.text === '(' && previous?.force === 'remark') return undefined;
  if (body.some((token) => isPersonal(token) && !has(token, 'modal')) && !isCommand(body)) return undefined;
  const trailing = rest.every(isAside) && !lead.some(isPersonal) && (isCommand(lead) || lead.length <= 3);
  return (addressesAgent(parts) || trailing || (isCommand(lead) && isA(rest[0], 'prep'))) && { force: 'restrict', body, ifGrounded: !isCommand(body) && !trailing };
};

/** Each cue's conditions, tried in this order: a negative cue anywhere in a clause outweighs the others. */
const CUES: [Cue, Rule][] = [
  ['remind', ({ body }) => ({ force: 'remind', body })],
  ['retract', ({ body }) => ({ force: 'permit', body, nominal: true })],
  // "If you need a package, ask first"
  ['askFirst', ({ lead: [first, ...need], rest }) => has(first, 'prep:if') && rest.every(isAside) && { force: 'ban', body: need.filter((token) => !has(token, 'wish')), ifGrounded: true }],
  ['askFirst', (parts) => addressesAgent(parts) && { force: 'ban', body: parts.rest }],
  ['readOnly', ({ lead, rest, body }) => lead.length === 0 && rest.every((token) => isAside(token) || isVerb(token)) && { force: 'hold', body }],
  ['untouchable', afterObject('ban', { verb: 'change' })],
  ['shun', whenAddressed('ban', { verb: 'shun', nominal: true, ifGrounded: true })],
  ['mustNot', modal],
  ['cannot', modal],
  // "Show me the diff, don't apply it"
  ['ban', ({ lead, rest, previous }) => lead.length === 0 && has(firstWord(previous?.clause.tokens ?? []), 'verb:tell') && has(rest[0], 'verb:implement') && isOnly(rest.slice(1), 'pronoun') && { force: 'hold', body: [] }],
  ['ban', (parts) => addressesAgent(parts) && meansIn(parts.rest)],
  // "Avoid code changes" has no verb but its last word.
  ['ban', (parts) => !sharesSubject(parts) && whenAddressed('ban', { nominal: isNominal(parts.rest) })(parts)],
  ['not', negation],
  ['stop', (parts) => addressesAgent(parts) && firstWord(parts.rest)?.inflected === 'doing' && { force: 'ban', body: parts.rest, ifGrounded: !isVerb(parts.cue) && !has(parts.cue, 'question') }],
  ['stop', ({ cue, lead, rest, previous }) => lead.length === 0 && isOnly(rest, 'pronoun') && previous?.clause.tokens.some(({ inflected }) => inflected === 'doing')
    && { force: 'ban', body: [{ ...cue, tags: ['verb:implement', 'answer:go'] }], ifGrounded: true }],
  ['weCannot', (parts) => !isComplaint(parts) && has(firstWord(parts.body), 'verb:change', 'verb:create', 'verb:upgrade', 'verb:choose') && { force: 'ban', body: parts.rest, ifGrounded: true }],
  ['likewise', ({ lead, body, previous }) => lead.length === 0 && (previous?.force === 'ban' || previous?.force === 'reject') && { force: 'ban', body, nominal: true, ifGrounded: true }],
  ['forbidden', afterObject('ban', { verb: 'use' })],
  ['rejected', afterObject('reject')],
  ['no', noSuchThing],
  ['without', ({ lead, body, commands, previous }) => lead.length === 0 && (previous ? isDirective(previous) && commands : commands || body.some((token) => has(token, 'adjective:new')))
    && { force: 'ban', body, nominal: true, ifGrounded: !isVerb(body[0]) }],
  ['insteadOf', ({ lead, body, commands, previous, wonders }) => lead.length === 0 && !wonders && (previous ? isDirective(previous) : commands) && { force: 'contrast', body, nominal: true }],
  ['reject', ({ lead, body }) => lead.length === 0 && { force: 'reject', body, nominal: true, ifGrounded: true }],
  ['mine', ({ lead, body, clause, previous }) => lead.length === 0 && !(clause.joint === 'and' && previous?.force === 'remark') && { force: 'ban', body, nominal: true, ifGrounded: true }],
  ['fine', ({ lead, body }) => ({ force: 'permit', body, nominal: !isVerb(lead[0]) })],
  ['confine', whenAddressed('restrict', { verb: 'change', nominal: true })],
  ['only', restriction],
  ['permit', ({ lead, rest, body }) => (has(lead[0], 'prep:if') ? { force: 'permit', body: rest } : !lead.some(isPersonal) && { force: 'permit', body })],
  ['stays', afterObject('keep')],
  ['keep', (parts) => (parts.cue.inflected !== 'doing' || parts.commands) && (addressesAgent(parts) || has(parts.lead.at(-1), 'modal') || (parts.lead.some(isName) && !parts.lead.some(isPersonal)))
    && { force: 'keep', body: parts.body.filter((token) => !has(token, 'modal')), nominal: true }],
  ['require', whenAddressed('require')],
  ['prefer', whenAddressed('prefer')],
];

function isQuestion({ tokens, joint }: Clause, { asks, language }: Setting): boolean {
  const first = firstWord(tokens);
  // "Never write there ok?"
  const insists = isCue(first) && has(tokens.at(-1), 'answer:ok', 'answer:yes', 'mark:please');
  const polite = insists || tokens.some((token) => has(token, 'request', 'cue:stop')) || has(first, 'cue:ban') || (joint === 'start' && isCommand(tokens));
  return (asks && !polite) || (has(first, 'question') && !isVerb(first)) || (language.objectFirst === true && has(tokens.at(-1), 'question'));
}

function readCue(clause: Clause, setting: Setting): Reading | undefined {
  const { tokens } = clause;
  const present = new Set(tokens.flatMap((token) => meanings(token, 'cue')));
  for (const [cue, rule] of present.size > 0 ? CUES.filter(([name]) => present.has(name)) : []) {
    const at = tokens.findIndex((token) => has(token, `cue:${cue}`));
    const outweighed = (token: Token, index: number): boolean => has(token, 'cue:permit', 'cue:require', 'cue:only') || (index < at && has(token, 'answer:no'));
    const [before, rest] = [tokens.slice(0, at).filter((token, index) => !outweighed(token, index)), tokens.slice(at + 1).filter((token) => !outweighed(token, at))];
    const lead = before.filter((token) => !isAside(token) && !isSeparator(token));
    // "Stay on this branch" is a cue and its object in one.
    const deed = tokens.slice(at, at + 1).filter((token) => isA(token, 'act'));
    const reading = rule({ ...setting, clause, cue: tokens[at] as Token, lead, rest, body: [...before.filter((token) => !has(token, 'we')), ...deed, ...rest] });
    if (reading) return { ...reading, cue };
  }
  return undefined;
}

/** Finds a clause's force, from its cue and from what stands before it. */
export function readForce(clause: Clause, setting: Setting): Reading {
  const { tokens } = clause;
  if (isQuestion(clause, setting)) return { force: 'question', body: tokens };
  const reading = readCue(clause, setting);
  if (reading) return reading;

  const [first, second] = tokens.filter((token) => !isAside(token));
  const body = tokens.filter((token) => !has(token, 'wish', 'we'));
  if (has(first, 'answer:go') && !tokens.some((token) => isName(token) || has(token, 'cue:not', 'prep:if'))) return { force: 'go', body };
  const negated = tokens.some((token) => has(token, 'cue:ban', 'cue:not', 'cue:mustNot', 'cue:cannot'));
  // "We use pnpm", "pnpm from now on".
  const convention = has(first, 'we') ? has(second, 'verb:choose') && !second?.inflected : isName(first) && !second && tokens.some((token) => has(token, 'mark:always'));
  const verbLast = setting.language.objectFirst === true && !tokens.some(isPersonal) && verbIn(tokens) !== undefined;
  return { force: isCommand(tokens) || (!negated && (has(first, 'wish') || convention || verbLast)) ? 'request' : 'remark', body };
}
