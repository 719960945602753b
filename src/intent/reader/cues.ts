import { addressesAgent, followsParenthesis, hasOtherSubject, isBarePronoun, isComplaint, isDirective, isPersonal, sharesSubject } from './addressee';
import { type Clause, firstWord, isAside, isCommand, isName, isSeparator, isThing, isVerb } from './clauses';
import type { CueRule, Force, Parts, Reading, Setting } from './force';
import type { Cue } from './language';
import { meansIn, modal, negation, noSuchThing, verbFirst } from './negatives';
import { anyHas, has, isA, isOnly, meaningsIn, retagged, type Token } from './tokens';

const isNominal = (tokens: readonly Token[]): boolean => tokens.find((token) => isVerb(token) && !isThing(token))?.inflected === 'does';

const whenAddressed = (force: Force, more: Partial<Reading> = {}): CueRule => (parts) => addressesAgent(parts) && { force, body: parts.body, ...more };

/** "Use val for immutable references" */
const describesNoun = ({ lead, rest }: Parts): boolean =>
  has(lead[0], 'verb:choose', 'verb:create') && (isThing(rest[0]) || rest[0]?.tags.length === 0 || rest[0]?.common === true);

/** "Show the badge even if it's locked" */
const isCircumstance = ({ cue, clause }: Parts): boolean => has(cue, 'symptom') && has(clause.link, 'evenIf');

/** A cue that follows its object: "db/ is off limits". */
const afterObject = (force: Force, more: Partial<Reading> = {}): CueRule => (parts) =>
  !followsParenthesis(parts) && !isCircumstance(parts) && !hasOtherSubject(parts.lead) && !isComplaint(parts) && !describesNoun(parts)
  && { force, body: parts.body, nominal: true, ifGrounded: true, ...more };

/** "If you need a package, ask first" */
const askIfNeeded: CueRule = ({ lead: [first, ...need], rest }) =>
  has(first, 'prep:if') && rest.every(isAside) && { force: 'ban', body: need.filter((token) => !has(token, 'wish')), ifGrounded: true };

/** "Pass an empty list, 避免 a crash" says what the list is for. */
const givesPurpose: CueRule = ({ cue, clause: { joint, tokens }, previous }) =>
  has(cue, 'purposive') && joint !== 'start' && previous?.force !== 'ban' && !anyHas(tokens, 'mark:please') && { force: 'remark', body: tokens };

/** "Show me the diff, don't apply it" */
const showOnly: CueRule = ({ lead, rest, previous }) => {
  const followsTalk = lead.length === 0 && has(firstWord(previous?.clause.tokens ?? []), 'verb:tell');
  return followsTalk && has(rest[0], 'verb:implement') && isOnly(rest.slice(1), 'pronoun') && { force: 'hold', body: [] };
};

/** In "the reference files (read-only)", it is said of those files. */
const readOnly: CueRule = ({ lead, rest, body, clause, previous }) => {
  const labels = clause.link?.text === '(' && previous?.force === 'remark';
  return lead.length === 0 && !labels && (has(rest[0], 'prep:until') || rest.every((token) => isAside(token) || isVerb(token))) && { force: 'hold', body };
};

const stopDoing: CueRule = (parts) => {
  const { cue, rest } = parts;
  return addressesAgent(parts) && firstWord(rest)?.inflected === 'doing' && { force: 'ban', body: rest, ifGrounded: !isVerb(cue) && !has(cue, 'question') };
};

/** "You keep adding comments, stop it" */
const stopIt: CueRule = ({ cue, lead, rest, previous }) => {
  const refersBack = lead.length === 0 && isOnly(rest, 'pronoun') && previous?.clause.tokens.some(({ inflected }) => inflected === 'doing');
  return refersBack && { force: 'ban', body: [retagged(cue, 'verb:implement', 'answer:go')], ifGrounded: true };
};

/** "We tried axios and it was a mess" */
const regretted: CueRule = ({ cue, lead, previous }) => lead.length === 0 && has(previous?.clause.tokens[0], 'speaker', 'subject')
  && previous?.clause.tokens.some((token) => has(token, 'verb:use') && token.inflected === 'done') && { force: 'ban', body: [retagged(cue, 'verb:implement', 'answer:go')] };

const weCannot: CueRule = (parts) => {
  const isLimit = !isComplaint(parts) && !(has(firstWord(parts.body), 'verb:create') && parts.rest.some(isBarePronoun))
    && has(firstWord(parts.body), 'verb:change', 'verb:create', 'verb:upgrade', 'verb:choose');
  return isLimit && { force: 'ban', body: parts.rest, ifGrounded: true };
};

const likewise: CueRule = ({ lead, body, previous }) =>
  lead.length === 0 && (previous?.force === 'ban' || previous?.force === 'reject') && { force: 'ban', body, nominal: true, ifGrounded: true };

const without: CueRule = ({ lead, body, commands, previous, clause }) => {
  // "Call flush(). Without it, nothing is saved" gives a reason.
  if (clause.joint !== 'run-on' && isOnly(body, 'pronoun')) return undefined;
  const directs = previous ? isDirective(previous) && commands : commands || anyHas(body, 'adjective:new', 'mark:please');
  return lead.length === 0 && directs && { force: 'ban', body, nominal: true, ifGrounded: !isVerb(body[0]) };
};

const insteadOf: CueRule = ({ lead, body, commands, previous, wonders }) =>
  lead.length === 0 && !wonders && (previous ? isDirective(previous) : commands) && { force: 'contrast', body, nominal: true };

/** "I'll do the release" takes it over. "I want to do a release" asks for one, unless "myself" follows. */
const mine: CueRule = ({ cue, lead, body, clause, previous }) => {
  const narrates = (clause.joint === 'and' && previous?.force === 'remark') || has(clause.tokens[0], 'mark:routine');
  const announces = (has(cue, 'wish') || has(body[0], 'indefinite')) && !anyHas(body, 'mark:toMe', 'mark:byHand');
  return lead.length === 0 && !narrates && !announces && { force: 'ban', body, nominal: true, ifGrounded: true };
};

/** "Only push when I ask" */
const onlyOnRequest: CueRule = ({ lead, body }) => {
  const at = body.findIndex((token) => has(token, 'onRequest'));
  // The word that is to be said may follow: "when I say push".
  const closes = at > 0 && body.slice(at + 1).filter((token) => !isAside(token)).length <= 1;
  return closes && !lead.some(isPersonal) && isCommand(body) && { force: 'ban', body: body.slice(0, at) };
};

const restriction: CueRule = (parts) => {
  const { lead, rest, clause, previous } = parts;
  const body = verbFirst(parts.body);
  // "A bridge library (stdlib only)" describes.
  if (clause.link?.text === '(' && previous?.force === 'remark') return undefined;
  if (body.some((token) => isPersonal(token) && !has(token, 'modal')) && !isCommand(body)) return undefined;
  const trailing = rest.every(isAside) && !lead.some(isPersonal) && (isCommand(lead) || lead.length <= 3);
  const restricts = addressesAgent(parts) || trailing || (isCommand(lead) && isA(rest[0], 'prep'));
  return restricts && { force: 'restrict', body, ifGrounded: !isCommand(body) && !trailing };
};

/** To "leave comments" is to write some. To "leave the comments", or to "leave comments alone", is to keep them. */
function leavesNew({ cue, rest, body }: Parts): boolean {
  const isNew = has(rest[0], 'indefinite', 'letter', 'content') || isA(rest[0], 'construct');
  return has(cue, 'verb:create') && isNew && !anyHas(body, 'mark:asIs', 'mark:out', 'mark:toMe');
}

const keep: CueRule = (parts) => {
  const { cue, lead, body, commands, clause } = parts;
  if ((cue.inflected === 'doing' && (!commands || (clause.joint === 'start' && !parts.rest.some(isName)))) || leavesNew(parts)) return undefined;
  const directs = addressesAgent(parts) || has(lead.at(-1), 'modal') || (lead.some(isName) && !lead.some(isPersonal));
  return directs && { force: 'keep', body: body.filter((token) => !has(token, 'modal')), nominal: true };
};

const tellsFact = ([first, ...rest]: readonly Token[]): boolean => !isVerb(first)
  && (has(first, 'subject', 'we') || (has(first, 'that') && anyHas(rest, 'is', 'we', 'subject')));

/** Each cue's conditions, tried in this order: a negative cue anywhere in a clause outweighs the others. */
const CUES: [Cue, CueRule][] = [
  // "Don't forget that prices are in cents" asks for nothing.
  ['remind', ({ body, rest, language }) => ({ force: language.inflect && tellsFact(rest) ? 'prefer' : 'remind', body })],
  // "Vergiss die Regel nicht" keeps it.
  ['retract', ({ body, language }) => ({ force: language.objectFirst && has(body.at(-1), 'cue:not') ? 'remark' : 'permit', body, nominal: true })],
  ['askFirst', askIfNeeded],
  ['askFirst', (parts) => addressesAgent(parts) && { force: 'ban', body: parts.rest.filter((token) => !has(token, 'adjective:each')) }],
  ['readOnly', readOnly],
  ['needsLeave', (parts) => afterObject('ban')({ ...parts, body: parts.body.filter((token) => !has(token, 'adjective:each')) })],
  ['untouchable', afterObject('ban', { verb: 'change' })],
  ['shun', whenAddressed('ban', { verb: 'shun', nominal: true, ifGrounded: true })],
  ['mustNot', modal],
  ['cannot', modal],
  ['ban', givesPurpose],
  ['ban', showOnly],
  ['ban', (parts) => addressesAgent(parts) && meansIn(parts.rest)],
  // "Avoid code changes" has no verb but its last word.
  ['ban', (parts) => !sharesSubject(parts) && whenAddressed('ban', { nominal: isNominal(parts.rest) })(parts)],
  ['not', negation],
  ['stop', stopDoing],
  ['stop', stopIt],
  ['regretted', regretted],
  ['weCannot', weCannot],
  ['likewise', likewise],
  ['forbidden', afterObject('ban', { verb: 'use' })],
  ['rejected', afterObject('reject')],
  ['no', noSuchThing],
  ['without', without],
  ['insteadOf', insteadOf],
  // To "forget the axios rule" is to allow axios.
  ['reject', ({ body }) => anyHas(body, 'sign:rule') && { force: 'permit', body: body.filter((token) => !has(token, 'sign:rule')), nominal: true }],
  ['reject', ({ lead, body }) => lead.length === 0 && { force: 'reject', body, nominal: true, ifGrounded: true }],
  ['mine', mine],
  // "I don't care" permits only in a place.
  ['fine', ({ cue, lead, body }) => (!has(cue, 'idiom') || has(lead[0], 'prep:in')) && { force: 'permit', body, nominal: !isVerb(lead[0]) }],
  ['confine', whenAddressed('restrict', { verb: 'change', nominal: true })],
  ['only', onlyOnRequest],
  ['only', restriction],
  // "You can leave it as it is" permits no change, and forbids none.
  ['permit', ({ body }) => has(body[0], 'cue:keep') && anyHas(body, 'mark:asIs') && { force: 'remark', body }],
  ['permit', ({ lead, rest, body }) => (has(lead[0], 'prep:if') ? { force: 'permit', body: rest } : !lead.some(isPersonal) && { force: 'permit', body })],
  ['stays', afterObject('keep')],
  ['keep', keep],
  ['require', whenAddressed('require')],
  ['prefer', whenAddressed('prefer')],
];

export function readCue(clause: Clause, setting: Setting): Reading | undefined {
  const { tokens } = clause;
  const present = meaningsIn(tokens, 'cue');
  for (const [cue, rule] of present.length > 0 ? CUES.filter(({ 0: name }) => present.includes(name)) : []) {
    const at = tokens.findIndex((token) => has(token, `cue:${cue}`));
    const outweighed = (token: Token, index: number): boolean =>
      has(token, 'cue:permit', 'cue:require', 'cue:only') || (index < at && has(token, 'answer:no'));
    // Spanish says its negative twice: "no toques nada de db/".
    const repeats = (token: Token): boolean => cue === 'not' && !setting.language.inflect && has(token, 'cue:no') && !isThing(token);
    const before = tokens.slice(0, at).filter((token, index) => !outweighed(token, index));
    const rest = tokens.slice(at + 1).filter((token) => !outweighed(token, at) && !repeats(token));
    const lead = before.filter((token) => !isAside(token) && !isSeparator(token));
    // "Stay on this branch" is a cue and its object in one.
    const deed = tokens.slice(at, at + 1).filter((token) => isA(token, 'act'));
    const body = [...before.filter((token) => !has(token, 'we')), ...deed, ...rest];
    const reading = rule({ ...setting, clause, cue: tokens[at] as Token, lead, rest, body });
    if (reading) return { ...reading, cue };
  }
  return undefined;
}
