// People lift rules in endless ways. Where we see that one may have been lifted but not how far, it stops blocking.
import { isDeepStrictEqual } from 'node:util';
import type { Check } from '../gate/checks';
import type { Anchor } from './anchor';
import { isWaiver } from './calling-off';
import { isOutward, type Lifting } from './lifting';
import { mentionedIn, shared, stemsOf, touchesReason } from './mentions';
import { slips } from './reader/lexicon';
import { fold } from './reader/phrasebook';
import { says, sayingsIn } from './reader/sayings';
import { asksForWork, isReadOnly, isTalk, type Statement, tellsNews } from './reader/statement';
import { anyHas, isPast, type Token } from './reader/tokens';

const MIN_REASON = 12;
const MAX_STRUCK = 20;
/** A slip in a shorter name is another name. */
const MIN_MISSPELT = 5;

const directs = (statement: Statement): boolean =>
  !statement.marks.has('later') && !isTalk(statement.verbs) && (['request', 'permit', 'go'].includes(statement.force) || statement.commandLike);

const permitsVaguely = ({ force, wants, deictic }: Statement): boolean => force === 'permit' && (wants?.checks.length === 0 || deictic);

/** "Changed my mind", "fine, one, but that's it", or a permission whose object we did not find. */
function relented({ atIssue, session }: Lifting, statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const relents = ({ signs }: Statement): boolean =>
    signs.has('relents') || (signs.has('grudges') && statements[0]?.answer === 'yes' && statements.length > 2);
  const relenting = statements.filter((each) => !each.marks.has('later') && (relents(each) || permitsVaguely(each)));
  if (relenting.length === 0) return [];
  const stated = rules.filter((rule) => rule.session === session.id);
  if (relenting.some(({ signs }) => signs.has('sweeps'))) return stated;
  const named = mentionedIn(relenting.map(({ sentence }) => sentence).join(' '), rules);
  if (named.length > 0 || !relenting.some((each) => relents(each) || each.wants?.vague || each.deictic)) return named;
  return atIssue.length > 0 ? [...atIssue] : stated.length === 1 && relenting.some((each) => relents(each) || each.deictic || each.verbs.includes('run')) ? stated : [];
}

/** "I didn't mean in tests" is about the rule that it names, or else the one that was just given. */
function corrected({ session }: Lifting, statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const correction = statements.find(({ signs }) => signs.has('corrects'));
  const stated = correction ? rules.filter((rule) => rule.session === session.id) : [];
  const named = mentionedIn(correction?.sentence ?? '', stated);
  return named.length > 0 || correction?.topics.length !== 0 ? named : stated.filter(({ source }) => source.turn === session.turn - 1);
}

/** "Scratch the first one", of the rules that were given together last. */
function counted({ session }: Lifting, statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  if (statements.every(({ signs }) => signs.size === 0)) return [];
  const stated = rules.filter((rule) => rule.session === session.id);
  const together = stated.filter(({ source }) => source.turn === stated.at(-1)?.source.turn);
  const places = [['first', 0], ['second', 1], ['last', -1]] as const;
  return places.flatMap(([sign, at]) => (statements.some(({ signs }) => signs.has(sign)) && together.at(at)) || []);
}

/** "Drop that restriction" */
const namesNothing = ({ topics, quote }: Statement): boolean => topics.every((topic) => sayingsIn(quote, 'waiver').includes(topic));

/** "Remove the axios rule from CLAUDE.md", "the freeze on db/ is over", "forget all previous rules" */
function struck({ session }: Lifting, statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const waives = (each: Statement): boolean => each.force !== 'question' && isWaiver(each, each.sentence) && !says(each.sentence, 'stillWanted');
  const ends = ({ force, signs, sentence }: Statement): boolean => force !== 'question'
    && (signs.has('over') || (says(sentence, 'forGood') && !says(sentence, 'breach')));
  const strikes = (each: Statement): boolean => each.force === 'permit' || each.force === 'reject' || waives(each)
    || (asksForWork(each) && each.verbs.includes('delete'));
  const stated = rules.filter((rule) => rule.session === session.id);
  return statements.filter(({ signs }) => signs.has('sweeps') || signs.has('rule')).slice(0, MAX_STRUCK).flatMap((each) => {
    if (each.signs.has('sweeps')) return strikes(each) ? stated : [];
    if (each.rule?.checks.length || !(strikes(each) || ends(each))) return [];
    const named = mentionedIn(each.quote, rules);
    if (named.length > 0) return named;
    return stated.length === 1 && namesNothing(each) ? stated : stated.filter((rule) => touchesReason(each.topics.slice(0, 2), rule.sentence));
  });
}

/** `Forget "don't use axios"` and "when I said no axios, I was wrong" repeat the rule that they take back. */
function recanted(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const quotesRule = ({ force, cue, tokens }: Statement): boolean => (force === 'reject' || cue === 'retract') && tokens.some(({ kind }) => kind === 'speech');
  const regrets = ({ force, hearsay, quote, tokens }: Statement): boolean => force !== 'question' && !hearsay && anyHas(tokens, 'sign:relents') && says(quote, 'regret');
  return mentionedIn(statements.filter((each) => quotesRule(each) || regrets(each)).map(({ quote }) => quote).join(' '), rules);
}

/** "Tested it, works", after "don't commit until I've tested it": the user has done what the rule waited for, and finds no fault. */
function fulfilled(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const waiting = rules.filter(({ approval, lifetime }) => approval && lifetime === 'hold');
  const objects = ({ force, marks, tokens }: Statement): boolean => force === 'ban' || marks.has('yet') || marks.has('later') || anyHas(tokens, 'symptom', 'cue:not');
  if (waiting.length === 0 || statements.some((each) => objects(each) || (asksForWork(each) && !each.deictic))) return [];
  const isDeed = (token: Token): boolean => isPast(token) || /[éí]$/.test(token.text);
  const done = statements.filter(({ force }) => force !== 'question').flatMap(({ tokens }) => tokens.filter(isDeed)).flatMap(({ text }) => stemsOf(fold(text)).slice(0, 1));
  return waiting.filter(({ quote }) => shared(done, stemsOf(fold(quote))) > 0);
}

/** "Actually axois is fine" */
function misspelt(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const permitted = statements.flatMap(({ force, topics }) => (force === 'permit' ? topics : []));
  if (permitted.length === 0) return [];
  const isMeant = (topic: string): boolean => topic.length >= MIN_MISSPELT && slips(topic).some((slip) => slip !== topic && permitted.includes(slip));
  return rules.filter(({ topics }) => topics.length === 1 && topics.some(isMeant));
}

/** "Until the audit is over", "I'm in a demo": the reason for the rule may have passed. */
function outdated(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const endings = statements.filter(({ signs }) => signs.has('over'));
  const news = statements.filter(tellsNews).flatMap(({ topics }) => topics);
  const own = endings.length + news.length > 0 ? rules.filter(({ scope }) => scope === 'session') : [];
  // "CI is green", after "don't push until CI is green"
  const isMet = ({ awaits, topics }: Anchor): boolean => awaits === true
    && shared(news.flatMap(stemsOf), topics.slice(1)) >= Math.max(1, Math.min(2, topics.length - 1));
  // "She is done with it" can only mean the one rule that came with a reason, if a change is asked for as well.
  const isMeant = (rule: Anchor, { deictic, topics }: Statement): boolean => deictic && topics.length === 0 && own.length === 1
    && rule.sentence.length > rule.quote.length + MIN_REASON && rule.checks.every(({ kind }) => kind === 'protected') && statements.some(directs);
  return own.filter((rule) => isMet(rule) || endings.some((ending) => rule.awaits ?? (touchesReason(ending.topics, rule.sentence) || isMeant(rule, ending))));
}

/** The agent said that a rule is in its way, and the user answered with "do it", in whatever words. */
function overridden({ atIssue, obstructed }: Lifting, statements: readonly Statement[]): Anchor[] {
  if (!obstructed || statements.some(({ signs, answer, rule }) => signs.has('insists') || answer === 'no' || rule?.checks.length)) return [];
  const assents = ({ answer }: Statement): boolean => (answer === 'yes' || answer === 'go') && obstructed === 'asking';
  const agrees = statements.some((each) => each.answer === 'pick' || (directs(each) && each.deictic) || assents(each));
  return agrees ? [...atIssue] : [];
}

const AMOUNT = /^(\d[\d._,]*[a-z%]{0,3}|ms|s|(milli)?seconds?|secs?|minutes?|mins?|hours?|days?|[kmg]b|times|true|false|higher|lower|bigger|longer|shorter)$/;
/** What a user tells the agent to do to the thing that it was kept from. */
const UNBLOCKS: Statement['verbs'] = ['change', 'upgrade', 'weaken', 'delete', 'rename', 'move', 'install', 'use', 'create', 'skip'];

/** "Make it 60 then", "so change it": an order with no object of its own is about what is at issue, and a bare value about the one that is kept. */
function implied({ atIssue, session }: Lifting, statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  if (statements.some(({ signs, answer, rule }) => signs.has('insists') || answer === 'no' || rule?.checks.length)) return [];
  const bare = statements.filter(({ force, topics, marks }) => force !== 'question' && !marks.has('later') && topics.every((topic) => AMOUNT.test(topic)));
  if (bare.length === 0) return [];
  const orders = bare.some((each) => directs(each) && each.deictic && each.topics.length === 0 && each.verbs.some((verb) => UNBLOCKS.includes(verb)));
  if (orders) return [...atIssue];
  const isNewValue = (rule: Anchor): boolean =>
    bare.some(({ topics, answer }) => !answer && topics.some((topic) => !rule.topics.includes(topic) && !rule.quote.includes(topic)));
  const keepsValue = ({ checks }: Anchor): boolean =>
    checks.some((check) => check.kind === 'kept' && ['value', 'declaration', 'version'].includes(check.aspect));
  const stated = rules.filter((rule) => rule.session === session.id && keepsValue(rule));
  const holdsValue = (rule: Anchor): boolean => keepsValue(rule) || rule.checks.some(({ kind }) => kind === 'protected' || kind === 'test-integrity');
  return (atIssue.length > 0 ? atIssue.filter(holdsValue) : stated.length === 1 && bare.some(directs) ? stated : []).filter(isNewValue);
}

/** "We dropped yarn, the repo is on npm from now on": a choice has been given up, and with it the bans that came with it. */
function overtaken(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const news = statements.filter(({ force, verbs, hearsay }) =>
    force === 'remark' && !hearsay && verbs.some((verb) => verb === 'delete' || verb === 'replace'));
  if (news.length === 0) return [];
  const dropped = rules.filter(({ role, topics }) => role === 'decision' && news.some((each) => shared(each.topics.slice(0, 1), topics) > 0));
  return [...dropped, ...rules.filter(({ sentence }) => dropped.some((choice) => choice.sentence === sentence))];
}

/** The files that a plan left alone were left alone for that plan, not for what the user asks or reports next. */
function outgrown(statements: readonly Statement[], rules: readonly Anchor[]): Anchor[] {
  const bringsMore = (each: Statement): boolean => (asksForWork(each) ? each.topics.length > 0 : each.force === 'remark' && each.topics.length > 2);
  const asksMore = statements.some((each) => !each.aboutPlan && bringsMore(each));
  return asksMore ? rules.filter(({ source, checks }) => source.kind === 'plan' && checks.every(({ kind }) => kind === 'protected')) : [];
}

const overlaps = (these: readonly Check[], those: readonly Check[]): boolean => these.some((one) => those.some((other) => isDeepStrictEqual(one, other)));

/** Runs after the plain lifts, and leaves alone the anchors that those have opened. Returns whether it found any. */
export function doubt(lifting: Lifting, statements: readonly Statement[]): boolean {
  const { memory, session, anchors, opened: settled } = lifting;
  const rules = anchors.filter((anchor) =>
    anchor.checks.length > 0 && !isReadOnly(anchor.checks) && anchor.status !== 'inferred' && anchor.status !== 'disputed');
  const reaffirms = statements.some(({ signs }) => signs.has('reaffirms'));
  const answered = settled.size > 0 && !statements.some(({ signs }) => signs.has('sweeps'));
  const approved = answered ? [] : overridden(lifting, statements);
  const doubted = new Set(reaffirms ? [] : [
    ...(answered ? [] : [...relented(lifting, statements, rules), ...approved, ...implied(lifting, statements, rules)]),
    ...corrected(lifting, statements, rules),
    ...counted(lifting, statements, rules),
    ...struck(lifting, statements, rules),
    ...recanted(statements, rules),
    ...fulfilled(statements, rules),
    ...misspelt(statements, rules),
    ...outdated(statements, rules),
    ...overtaken(statements, rules),
    ...outgrown(statements, rules),
  ]);
  if (doubted.size === 0) return false;
  const quote = statements.find(directs)?.sentence ?? statements[0]?.sentence ?? '';
  const forGood = mentionedIn(statements.filter((each) => says(each.quote, 'forGood')).map((each) => each.quote).join(' '), rules);
  // "Use npm, not yarn" bans yarn twice.
  const isTwin = (rule: Anchor): boolean => [...doubted].some((other) => other.sentence === rule.sentence && overlaps(other.checks, rule.checks));
  for (const anchor of rules.filter((rule) => (doubted.has(rule) || isTwin(rule)) && !settled.has(rule.id))) {
    // One approved push is no reason for the next, and a rule that outlives the session is set aside for the task only, unless the user says more.
    const isKept = anchor.scope !== 'session' && !(forGood.includes(anchor) && anchor.scope === 'project' && anchor.source.kind !== 'rules-file');
    const span = approved.includes(anchor) && anchor.checks.every(isOutward) ? { once: true } : isKept && { task: true };
    if (span) memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: [...exceptions, { anchor: anchor.id, quote, ...span }] }));
    else memory.update(anchor, { status: 'disputed' });
  }
  return true;
}
