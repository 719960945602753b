// An anchor with no check has only its words, so it is contradicted by words.
import { type Anchor, isRule } from './anchor';
import { callOff, fillerIn, isWaiver } from './calling-off';
import { isFragment } from './leeway/guises';
import { type Lifting, open } from './lifting';
import { shared, stemsOf } from './mentions';
import { says } from './reader/sayings';
import { split } from './reader/splitting';
import type { Statement } from './reader/statement';
import { tag } from './reader/tagging';
import { meaningsIn, overlap, type Token } from './reader/tokens';
import { isRejection, takesUp } from './revivals';
import { contradicts } from './stating';

function namesAll({ topics }: Statement, anchor: Anchor): boolean {
  const { size } = new Set(anchor.topics);
  return size > 0 && topics.length >= size && shared(anchor.topics, topics) >= size;
}

const purposeOf = (quote: string): string | undefined => / (?:for|para|für) (?:the |el |la |die |den |das )?(.+?)(?: instead)?$/i.exec(quote)?.[1]?.toLowerCase();

/** "Spaces" and "tabs" */
const opposes = (these: readonly Token[], those: readonly Token[]): boolean => overlap(meaningsIn(these, 'opposite'), meaningsIn(those, 'construct'));

/** It settles the same matter another way: "answer in English" after "answer in German", "actually use spaces for indentation" after tabs. */
function answersOtherwise(statement: Statement, anchor: Anchor): boolean {
  const { quote, verbs, topics, force } = statement;
  // "Back to English"
  const tells = force === 'request' ? verbs.includes('tell') : isFragment(statement);
  if (!tells && !(force === 'request' && verbs.includes('choose'))) return false;
  if (isRejection(anchor) || shared(topics, anchor.topics) === anchor.topics.length) return false;
  if (tells) return anchor.topics.length === 1 && topics.length === 1 && says(quote, 'tongue') && says(anchor.quote, 'tongue');
  if (anchor.role !== 'decision') return false;
  const chosen = tag(anchor.quote, split(anchor.quote)).tokens;
  if (opposes(statement.tokens, chosen) || opposes(chosen, statement.tokens)) return true;
  const isAbout = verbs.includes('choose') && purposeOf(quote) !== undefined && purposeOf(quote) === purposeOf(anchor.quote);
  return isAbout && says(statement.sentence, 'correction');
}

/** "Use polling" after "don't use polling"; "stop answering in French" or "no need to answer in French" after "always answer in French". */
function reverses(statement: Statement, anchor: Anchor): boolean {
  const { force, verbs, marks, quote, rule, topics } = statement;
  if (marks.has('later') || statement.hearsay) return false;
  if (answersOtherwise(statement, anchor)) return true;
  if (isRejection(anchor)) {
    return force === 'request' && verbs.some((verb) => verb === 'use' || verb === 'choose') && !rule?.checks.length && takesUp(quote, anchor);
  }
  // Stating a ban ends the decision that its checks contradict, together with the bans that came with that.
  if (!namesAll(statement, anchor) || (rule && contradicts({ ...anchor, ...rule, exceptions: [] }, anchor))) return false;
  const rejects = rule && ['ban', 'reject', 'contrast'].includes(force) && topics.length === anchor.topics.length;
  return rejects ? verbs.every((verb) => ['use', 'choose', 'tell'].includes(verb)) : callOff(statement, anchor, false) !== undefined && !rule;
}

/** It asks for something to be done, where others ask that something be left. */
const demands = (anchor: Anchor): boolean => anchor.checks.every(({ kind }) => kind === 'obligation') && anchor.role !== 'avoid' && !isRejection(anchor);

/** "No need for JSDoc anymore" and "stop adding changelog entries" name only a part of what they spare the agent. */
function spares(statement: Statement, anchor: Anchor): boolean {
  const { force, cue, verbs, topics, quote, marks, hearsay } = statement;
  const waives = cue === 'stop' || (force === 'request' && verbs[0] === 'skip') || (isWaiver(statement) && (force === 'remark' || force === 'prefer'));
  if (!waives || hearsay || marks.has('later') || says(quote, 'stillWanted') || !demands(anchor)) return false;
  const filler = fillerIn(quote);
  const words = topics.flatMap(stemsOf).filter((word) => !filler.includes(word));
  // "Entries" and "entry" differ in their stems.
  const said = stemsOf(anchor.quote).map((word) => word.replace(/y$/, 'i'));
  return words.length > 0 && words.every((word) => said.includes(word.replace(/y$/, 'i')));
}

/** Lifts the steering anchors and the obligations that the statements go back on, and returns those it ended. */
export function reverseSteering(lifting: Lifting, statements: readonly Statement[]): Anchor[] {
  const { memory, session, anchors, opened } = lifting;
  const steering = anchors.filter((anchor) => isRule(anchor) && anchor.checks.every(({ kind }) => kind === 'obligation') && !opened.has(anchor.id));
  const ended = steering.flatMap((anchor) => {
    const statement = statements.find((each) => (anchor.checks.length === 0 && reverses(each, anchor)) || spares(each, anchor));
    if (!statement) return [];
    // What the user laid down for all sessions gives way for one task, unless they say more.
    const isPassing = anchor.scope !== 'session' && anchor.status !== 'inferred' && !statement.marks.has('always') && !says(statement.sentence, 'forGood');
    return open(lifting, anchor, [{}], isPassing ? { ...statement, marks: new Set([...statement.marks, 'task']) } : statement) ?? [];
  });
  // "Use sqlite instead" does not say of what: most likely of what was chosen just before.
  const replaces = opened.size === 0
    && statements.some(({ rule, quote }) => rule?.role === 'decision' && /\b(instead|en su lugar|stattdessen)\W*$/i.test(quote));
  const [last, ...others] = steering.filter(({ role, scope, source }) => role === 'decision' && scope === 'session' && source.turn === session.turn - 1);
  if (replaces && last && others.length === 0 && !statements.some((each) => namesAll(each, last))) memory.update(last, { status: 'disputed' });
  return ended;
}
