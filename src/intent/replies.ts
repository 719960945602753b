// What a short reply means, given what the agent said last.
import { clip, oneLine } from '../platform/text';
import type { Source } from '../protocol';
import { END_LENGTH, proposalsIn } from './agent-message';
import type { Draft } from './anchor';
import { lift, type Lifting } from './lifting';
import { shared } from './mentions';
import { english } from './reader/languages/english';
import type { Ground } from './reader/paths';
import { says } from './reader/sayings';
import { split } from './reader/splitting';
import type { Statement } from './reader/statement';
import { tag } from './reader/tagging';
import { anyHas, has, isA, isPast } from './reader/tokens';

/** An offer of more words than this is no one approach, and declining it teaches nothing. */
const MAX_TOPICS = 5;

/** A plain "no" to one plain proposal rejects it. */
function refusal(reply: Statement, statements: readonly Statement[], offer: readonly Statement[], { message = '', source }: Exchange): Draft[] {
  const asked = /[?？]/.test(message.slice(-END_LENGTH));
  const [proposal, ...others] = offer.filter(({ wants }) => !wants?.vague || wants.checks.length > 0 || wants.means.length > 0);
  if (!proposal?.wants || others.length > 0 || (reply.listed && statements.some((each) => each !== reply && each.listed && each.answer))) return [];
  const { wants, topics, sentence } = proposal;
  // "No, it still fails" and "no, fix the header" put an offer off until other work is done, and we cannot tell when that is.
  const movesOn = statements.some((each) => each.topics.length > 1 || (each.force === 'request' && each.topics.length > 0));
  const forbids = statements.some((each) => each.force === 'ban' && each.cue !== 'no' && shared(each.topics, topics) === each.topics.length
    && (each.topics.length > 0 || !movesOn));
  const named = wants.checks.filter((check) => (check.kind === 'act' && !check.targets) || (check.kind === 'dependency' && check.op === 'use' && wants.named));
  const isStep = named.some(({ kind }) => kind === 'act') || (wants.checks.length > 0 && wants.means.length === 0);
  if ((movesOn || !asked) && !forbids && isStep) return [];
  // "Shall I apply that fix?" names no act, and a "no" to "this, or that?" rejects neither for certain.
  const isPlain = !anyHas(tag(sentence, split(sentence)).tokens, 'or') && !proposal.tokens.some((token) => has(token, 'loose') && isA(token, 'act'));
  const checks = !isPlain ? [] : named.length > 0 || wants.means.length !== 1 ? named : wants.means;
  if (checks.length === 0 && (topics.length === 0 || topics.length > MAX_TOPICS || statements.some(({ rule }) => rule?.role === 'avoid'))) return [];
  const lasts = checks.length > 0 && checks.every(({ kind }) => kind !== 'act');
  const statement = `${reply.quote}, to "${clip(sentence, 200)}"`;
  const span: Pick<Draft, 'tied' | 'lifetime'> = { tied: lasts ? undefined : 'task', lifetime: lasts ? 'session' : 'hold' };
  return [{ role: 'avoid', quote: reply.quote, sentence: reply.sentence, statement, checks, topics, source, ...span }];
}

/** The option that "B" or "option 2" picks from the agent's message. */
export function optionPicked(reply: Statement, message: string | undefined): string | undefined {
  const label = /(?<![\p{L}\d'])([a-e\d])(?![\p{L}\d'])/iu.exec(reply.quote)?.[1];
  const options = (message ?? '').split(/(?:^|\s)\W{0,3}([a-e\d])[.):]\**\s/i);
  const at = options.findLastIndex((part, index) => index % 2 === 1 && part.toLowerCase() === label?.toLowerCase());
  if (at < 0) return undefined;
  const line = clip(oneLine(options[at + 1]?.split('\n')[0]?.replaceAll('**', '') ?? ''), 200);
  // Options on one line: this one runs up to the word that announces the next.
  const last = at + 2 < options.length ? tag(line, split(line)).tokens.at(-1) : undefined;
  return has(last, 'answer:pick') && !options[at + 1]?.includes('\n') ? line.slice(0, last?.start).trim() : line;
}

/** An agent also numbers its questions, and what it has done: "2. Fixed the warning". */
function isOnOffer(option: string): boolean {
  const [first] = tag(option, split(option)).tokens;
  return !/[?？]/.test(option) && !(isPast(first) && option.split(' ').length > 3);
}

/** Choosing an option is a decision, and permits what the option names. */
export function choice(lifting: Lifting, option: string, draft: Pick<Draft, 'quote' | 'statement' | 'source'>, ground: Ground): Draft {
  const { mayUse = english.mayUse } = tag(option, split(option)).language;
  const statements = [...proposalsIn(option, ground), ...proposalsIn(`${mayUse} ${option}`, ground)];
  for (const each of statements) lift(lifting, { ...each, force: 'permit', quote: draft.quote, wants: each.wants && { ...each.wants, vague: false } }, true);
  return { ...draft, role: 'decision', topics: [...new Set(statements.flatMap(({ topics }) => topics))] };
}

export interface Exchange {
  /** The agent's last message. */
  message?: string;
  source: Source;
  ground: Ground;
}

/** "Ok luxon", to "May I add luxon?": a reply that only repeats what was offered takes it. */
function echoes({ force, quote }: Statement, offer: readonly Statement[]): boolean {
  const words = force === 'remark' && offer.length > 0
    ? tag(quote, split(quote)).tokens.filter((token) => !has(token, 'answer:ok', 'mark:just', 'mark:please'))
    : [];
  return words.length > 0 && words.every(({ text }) => offer.some(({ topics }) => topics.includes(text.toLowerCase())));
}

/** "No" to "do you mind if I …?" is a yes, and so is "no, go ahead". */
export function asMeant(statements: readonly Statement[], message = ''): Statement[] {
  const [first, second] = statements;
  if (first?.answer !== 'no' || first.topics.length > 0) return [...statements];
  const [question = '', other] = message.slice(-END_LENGTH).match(/(?:[^.!?？。]|\.\S)*[?？]/g) ?? [];
  const isBare = statements.every((each) => !each.rule?.checks.length && each.force !== 'question' && !each.signs.has('stalls') && !says(each.quote, 'refusal'));
  const agrees = isBare && ((second?.force === 'go' && second.tokens.length === 1) || (!other && says(question, 'minding')));
  return statements.map((each) => (agrees && each.answer === 'no' ? { ...each, force: 'remark', answer: 'yes', rule: undefined } : each));
}

/** Applies a yes, and returns the anchors that a no or a pick makes. */
export function takeReply(lifting: Lifting, statements: readonly Statement[], offer: readonly Statement[], heard: Exchange): Draft[] {
  const { message, source, ground } = heard;
  const comesEarly = (at: number): boolean => statements.slice(0, at).every((each) => each.topics.length <= 1);
  const reply = statements.find(({ answer, topics }, at) => answer && (answer === 'go' || comesEarly(at)) && (answer !== 'no' || topics.length <= 1))
    ?? statements.slice(0, 1).find((first) => echoes(first, offer));
  if (reply?.answer === 'no') return statements.some(({ rule }) => rule?.checks.length) ? [] : refusal(reply, statements, offer, heard);
  if (reply?.answer === 'pick') {
    const option = optionPicked(reply, message);
    if (!option || !isOnOffer(option)) return [];
    const decision = choice(lifting, option, { quote: reply.quote, statement: `${reply.quote}: ${option}`, source }, ground);
    // "Fix option 1" picks a piece of work, and decides nothing.
    return reply.verbs.includes('implement') && !reply.verbs.includes('use') ? [] : [{ ...decision, tied: 'task' }];
  }
  const marks = new Set(statements.flatMap((each) => [...each.marks].filter((mark) => mark === 'once' || (each === reply && mark === 'later'))));
  for (const offered of reply ? offer : []) lift(lifting, { ...offered, force: 'permit', quote: reply?.sentence ?? '', marks }, true);
  return [];
}
