// What the agent's last message asks, offers and brings up.
import type { Lifting } from './lifting';
import { read } from './reader';
import { isName } from './reader/clauses';
import { type Ground, pathsOf, type Proposed } from './reader/paths';
import { says } from './reader/sayings';
import { sentencesOf } from './reader/sentences';
import type { Statement } from './reader/statement';
import { anyHas, has, isPast, type Token } from './reader/tokens';

/** A reply is to the end of a message. */
export const END_LENGTH = 500;
const LAST_WORDS = 80;
/** A question of so few words names nothing: "OK?", "shall I go ahead?" */
export const MAX_OPEN = 2;

export const proposalsIn = (text: string, ground: Ground): Statement[] => read(text, ground, true).filter(({ force }) => force === 'permit' || force === 'request');

/** What the agent would add or use, or a capitalised word inside a sentence. */
function isTool(token: Token, at: number, tokens: readonly Token[]): boolean {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const standsAlone = token.kind === 'code' || !after || after.kind === 'pause' || has(after, 'prep:for', 'prep:to', 'and', 'library');
  const adopted = has(before, 'verb:choose', 'verb:create', 'verb:install', 'prep:with') && standsAlone;
  return at > 0 && (adopted || /^[A-Z][a-z]{2,}$/.test(token.text));
}

/** The tools that the agent's message names. Few prompts ask, so it is read only when one does. */
export function toolsIn(message = ''): Proposed {
  let tools: Set<string> | undefined;
  const find = (): Set<string> => new Set([...sentencesOf(message)].flatMap(({ tokens }) => tokens.filter(isTool).map(({ text }) => text.toLowerCase())));
  return { has: (word) => (tools ??= find()).has(word) };
}

/** "Do you use coupons in production?", as opposed to "does that look right?" */
const asksForFact = (tokens: readonly Token[]): boolean => !anyHas(tokens, 'pronoun', 'noun:plan')
  && (has(tokens[0], 'question') ? tokens.length > 3 : has(tokens[0], 'is') && tokens.length > 6 && !anyHas(tokens, 'answer:ok', 'you', 'offer'));

/** "Added the column", "I left db/ alone" */
const reportsWork = (tokens: readonly Token[]): boolean => !anyHas(tokens, 'but', 'symptom')
  && (isPast(tokens[0]) || (has(tokens[0], 'speaker') && !anyHas(tokens, 'sign:obstacle', 'offer')) || anyHas(tokens, 'mark:asIs', 'cue:without'));

/** The files that the end of the agent's message names, and whether it says that something is in its way. */
export function cuesIn(message: string, ground: Ground): Pick<Lifting, 'files' | 'obstacle' | 'asked' | 'told' | 'proposes'> & { asks: boolean } {
  const sentences = [...sentencesOf(message.slice(-END_LENGTH), ground.repository)];
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  const last = sentences.at(-1)?.tokens ?? [];
  // "Let me know if you want me to."
  const asks = /[?？]\s*$/.test(message) || says(message.slice(-LAST_WORDS), 'awaiting');
  const leansBack = last.length <= MAX_OPEN || anyHas(last, 'pronoun');
  return {
    files: tokens.filter(isName).flatMap(({ text }) => pathsOf(text, ground) ?? []),
    obstacle: anyHas(tokens, 'sign:obstacle', 'offer'),
    asks,
    asked: asks ? sentences.slice(leansBack ? -3 : -1).map((sentence) => sentence.tokens) : [],
    told: sentences.filter((sentence) => !reportsWork(sentence.tokens)).flatMap((sentence) => sentence.tokens),
    // A long message is likely a plan, and so are numbered steps.
    proposes: message.length > END_LENGTH || /(^|\s)1[.)] [^]*\s2[.)] /.test(message) || (/[?？]/.test(message) && !asksForFact(last)) || anyHas(tokens, 'sign:proposes', 'offer'),
  };
}

/** What the agent asked leave to do, read as permissions. Its last question, with the sentence before if that is what "it" means. */
export function offerIn(message: string | undefined, ground: Ground): Statement[] {
  const sentences = (message ?? '').trim().split(/(?<=[.!?])\s+|(?<=[。？！])|\n+/).slice(-4);
  const at = sentences.findLastIndex((sentence) => /[?？]/.test(sentence));
  const permissions = (sentence = ''): Statement[] => proposalsIn(sentence, ground).filter(({ force }) => force === 'permit');
  if (at < 0) return permissions(sentences.at(-1));
  const asked = proposalsIn(sentences[at] ?? '', ground);
  return asked.every(({ wants }) => wants?.vague && wants.checks.every(({ kind }) => kind !== 'act')) ? [...permissions(sentences[at - 1]), ...asked] : asked;
}

/** "I will leave a.ts alone", "shall I keep away from db/?" Not "I can't change it", which says what is in the way. */
const heeds = ({ tokens }: Statement): boolean =>
  (anyHas(tokens, 'cue:shun', 'cue:without') || (anyHas(tokens, 'cue:keep') && anyHas(tokens, 'mark:asIs'))) && !anyHas(tokens, 'cue:cannot', 'cue:not', 'cue:weCannot');

/** The message without the clauses in which the agent keeps to a rule. A yes to those lifts nothing. */
export function withoutHeeding(message: string, ground: Ground): string {
  const end = message.slice(-END_LENGTH);
  const statements = read(end, ground);
  // "… alone, or change it?" and "… alone, but then it fails" leave a choice.
  const isPlain = (each: Statement): boolean => heeds(each) && !says(each.sentence, 'otherwise');
  return message.slice(0, -end.length) + statements.filter(isPlain).reduce((rest, { quote }) => rest.replace(quote, ''), end);
}
