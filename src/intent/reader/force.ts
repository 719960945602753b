import { type Clause, isAside, isCommand, isCue, isName, isSeparator, isThing, isVerb } from './clauses';
import type { Cue, Language, Verb } from './language';
import { has, isA, meanings, type Token } from './tokens';

/** What a clause does to the agent. */
export type Force =
  | 'ban' | 'reject' | 'contrast' | 'keep' | 'restrict' | 'hold' | 'require' | 'prefer'
  | 'permit' | 'remind' | 'request' | 'go' | 'question' | 'remark';

export interface Reading {
  force: Force;
  /** The clause without its cue. */
  body: Token[];
  /** The verb that the cue implies, for a clause with none: "db/ is off limits". */
  verb?: Verb;
  /** The cue could as well open a bug report, so the clause counts only if we know what it names. */
  ifGrounded?: boolean;
  nominal?: boolean;
  /** "Ask before …": the user approves each time. */
  approval?: boolean;
}

export interface Setting {
  language: Language;
  /** The sentence ends in a question mark. */
  asks: boolean;
  /** Some clause of the sentence tells the agent to do something. */
  commands: boolean;
  previous?: { force: Force; tokens: readonly Token[] };
}

interface Parts extends Setting {
  clause: Clause;
  cue: Token;
  /** What stands before the cue, asides left out. */
  lead: Token[];
  rest: Token[];
  body: Token[];
}

const isPersonal = (token: Token): boolean => has(token, 'subject', 'we', 'is', 'negative', 'question', 'that') && !has(token, 'article', 'its');
const opensWithPlace = (lead: readonly Token[]): boolean => has(lead[0], 'prep:in', 'prep:for') && !lead.some(isPersonal);
const isAnaphor = (lead: readonly Token[]): boolean => lead.length === 1 && has(lead[0], 'pronoun', 'its');

/** Nothing before the cue makes it a statement about someone or something else. */
function addressesAgent({ lead, body, language }: Parts): boolean {
  if (lead.length === 0 || opensWithPlace(lead)) return true;
  if (lead.length === 1 && has(lead[0], 'we')) return body.some((token) => has(token, 'verb:use', 'act:force-push') && !token.inflected);
  return !lead.some(isPersonal) && (language.objectFirst ? true : lead.length === 1 && has(lead[0], 'verb:use', 'verb:create', 'verb:change', 'verb:write', 'verb:run'));
}

const verbIn = (tokens: readonly Token[]): Token | undefined => tokens.find((token) => isVerb(token));
const continuesReport = ({ clause, previous }: Parts): boolean =>
  previous?.force === 'remark' && (['and', 'but', 'because', 'or'].includes(clause.joint) || previous.tokens.some((token) => has(token, 'negative', 'subject')));

/** A cue that follows its object: "db/ is off limits". */
const about = (force: Force, verb?: Verb) => ({ lead, body }: Parts): Reading | undefined =>
  (lead.some(isPersonal) && !isAnaphor(lead) ? undefined : { force, body, verb, ifGrounded: true, nominal: true });

/** "db/ must not be edited". With an object after the verb it is about the product: "guests must not edit comments". */
function modal({ cue, lead, rest, body, language }: Parts): Reading | undefined {
  const verb = verbIn(rest);
  if (lead.length === 0 && language.objectFirst) return { force: 'ban', body, ifGrounded: true };
  if (!verb || lead.some(isPersonal)) return undefined;
  const after = rest.slice(rest.indexOf(verb) + 1).filter((token) => !isAside(token));
  if (has(cue, 'cue:cannot') && (!has(verb, 'verb:change') || (verb.inflected && !has(verb, 'mark:byHand') && !/touched/.test(verb.text)))) return undefined;
  if (after.length === 0 || isA(after[0], 'prep')) return { force: 'ban', body: [verb, ...body.filter((token) => token !== verb)], ifGrounded: true };
  return lead.every((token) => has(token, 'noun:code', 'article') || isA(token, 'adjective')) ? { force: 'ban', body: rest, ifGrounded: true } : undefined;
}

/** Each cue's conditions, tried in this order: a negative cue anywhere in a clause outweighs the others. */
const CUES: [Cue, (parts: Parts) => Reading | undefined][] = [
  ['remind', ({ body }) => ({ force: 'remind', body })],
  ['retract', ({ body }) => ({ force: 'permit', body, nominal: true })],
  ['askFirst', (parts) => (addressesAgent(parts) ? { force: 'ban', body: parts.rest, approval: true } : undefined)],
  ['readOnly', ({ lead, rest, body }) => (lead.length === 0 && rest.every((token) => isAside(token) || isA(token, 'verb')) ? { force: 'hold', body } : undefined)],
  ['untouchable', about('ban', 'change')],
  ['mustNot', modal],
  ['cannot', modal],
  ['ban', (parts) => (addressesAgent(parts) ? { force: 'ban', body: parts.lead.length === 1 && has(parts.lead[0], 'we') ? parts.rest : parts.body } : undefined)],
  ['not', (parts) => {
    const { cue, lead, rest, body, language, previous } = parts;
    if (!addressesAgent(parts) || (lead.length === 0 && continuesReport(parts) && language.objectFirst)) return undefined;
    const verb = language.objectFirst ? verbIn(body) : rest.find((token) => !isAside(token));
    // "stop using x" is a rule. "never used x" and "not using x" are reports, and "stop the server" is a request.
    const fits = language.objectFirst || (/^(stop|quit|we|no longer)/i.test(cue.text) ? /ing\b/.test(verb?.text ?? '') || !isVerb(cue) : !verb?.inflected);
    // "nichts" and "nada" are both cue and object.
    const words = isThing(cue) ? [cue, ...body] : body.filter((token) => !has(token, 'we'));
    if (isVerb(verb) && fits) return { force: 'ban', body: words, ifGrounded: language.objectFirst && lead.some((token) => !isVerb(token)) };
    if (isVerb(verb) || isVerb(cue) || lead.length > 0) return undefined;
    if (isA(verb, 'construct') && /^never/i.test(cue.text)) return { force: 'ban', body };
    return previous && previous.force !== 'remark' && previous.force !== 'question' ? { force: 'contrast', body, nominal: true } : undefined;
  }],
  ['forbidden', about('ban')],
  ['rejected', about('reject')],
  ['no', (parts) => (addressesAgent(parts) && !continuesReport(parts) && parts.body.length > 0 && !parts.rest.some((token) => has(token, 'is') && !isAside(token))
    ? { force: 'ban', body: isThing(parts.cue) ? [parts.cue, ...parts.body] : parts.body, nominal: !verbIn(parts.lead), ifGrounded: true }
    : undefined)],
  ['without', ({ lead, body, commands }) => (lead.length === 0 && commands ? { force: 'ban', body, nominal: true, ifGrounded: !verbIn(body) } : undefined)],
  ['insteadOf', ({ lead, body, commands }) => (lead.length === 0 && commands ? { force: 'contrast', body, nominal: true } : undefined)],
  ['reject', ({ lead, body }) => (lead.length === 0 ? { force: 'reject', body, nominal: true, ifGrounded: true } : undefined)],
  ['fine', ({ lead, body }) => ({ force: 'permit', body: lead.length > 0 || body.length > 0 ? body : [], nominal: !isVerb(lead[0]) })],
  ['confine', (parts) => (addressesAgent(parts) ? { force: 'restrict', body: parts.body, verb: 'change', nominal: true } : undefined)],
  ['only', (parts) => {
    const { lead, rest, body } = parts;
    const trailing = rest.every(isAside) && !lead.some(isPersonal) && (isCommand(lead) || lead.length <= 3);
    const verb = verbIn(body);
    if (verb?.inflected && !/^chang(es|ing)|^edits/.test(verb.text)) return undefined;
    return addressesAgent(parts) || trailing || (isCommand(lead) && isA(rest[0], 'prep')) ? { force: 'restrict', body, ifGrounded: !isCommand(body) && !trailing } : undefined;
  }],
  ['permit', (parts) => (parts.lead.length === 0 || opensWithPlace(parts.lead) || !parts.lead.some(isPersonal) || has(parts.lead[0], 'prep:if') ? { force: 'permit', body: has(parts.lead[0], 'prep:if') ? parts.rest : parts.body } : undefined)],
  ['stays', (parts) => (parts.lead.some((token) => has(token, 'is')) ? undefined : about('keep')(parts))],
  ['keep', (parts) => (addressesAgent(parts) && (!parts.cue.inflected || parts.commands) ? { force: 'keep', body: parts.body, nominal: true } : undefined)],
  ['require', (parts) => (addressesAgent(parts) ? { force: 'require', body: parts.body } : undefined)],
  ['prefer', (parts) => (addressesAgent(parts) ? { force: 'prefer', body: parts.body } : undefined)],
  ['go', ({ lead, rest, body }) => (lead.length === 0 && !rest.some((token) => isName(token) || has(token, 'cue:not', 'prep:if')) ? { force: 'go', body } : undefined)],
];

/** Finds a clause's force, from its cue and from what stands before it. */
export function readForce(clause: Clause, setting: Setting): Reading {
  const { tokens } = clause;
  const first = tokens.find((token) => !isAside(token));
  const polite = tokens.some((token) => has(token, 'request', 'offer')) || (first !== undefined && has(first, 'cue:ban'));
  const inquires = has(first, 'question') || (setting.language.objectFirst && has(tokens.at(-1), 'question'));
  if ((setting.asks && !polite && !(clause.joint === 'start' && isCommand(tokens))) || (inquires && !isCue(first as Token) && !isVerb(first))) return { force: 'question', body: tokens };

  const cues = new Set(tokens.flatMap((token) => meanings(token, 'cue')));
  for (const [name, read] of CUES) {
    if (!cues.has(name)) continue;
    const at = tokens.findIndex((token) => has(token, `cue:${name}`));
    const body = tokens.filter((token, index) => index !== at && !has(token, 'cue:permit', 'cue:require', 'cue:only') && !(index < at && has(token, 'cue:nope')));
    const lead = tokens.slice(0, at).filter((token) => body.includes(token) && !isAside(token) && !isSeparator(token));
    const reading = read({ ...setting, clause, cue: tokens[at] as Token, lead, rest: tokens.slice(at + 1), body });
    if (reading) return reading;
  }

  const negated = tokens.some((token) => has(token, 'cue:ban', 'cue:not', 'cue:mustNot', 'cue:cannot') && !isVerb(token));
  const body = tokens.filter((token) => !has(token, 'wish', 'we'));
  if (negated && !isCommand(tokens)) return { force: 'remark', body };
  // "we use pnpm" is a convention, as good as a command.
  const convention = has(first, 'we') && has(body.find((token) => !isAside(token)), 'verb:use');
  const verbLast = setting.language.objectFirst && !tokens.some(isPersonal) && verbIn(tokens) !== undefined;
  return { force: isCommand(tokens) || has(first, 'wish') || convention || verbLast ? 'request' : 'remark', body };
}
