import type { Check } from '../../gate/checks';
import { clip } from '../../platform/text';
import type { Context } from './bans';
import { isAside } from './clauses';
import type { Force } from './force';
import { type Frame, framesOf, wordsOf } from './frames';
import type { Mark, Verb } from './language';
import type { Deed } from './nouns';
import type { Ground } from './paths';
import { partsOf, verbsOf } from './phrases';
import { type Rule, ruleOf } from './rules';
import { type Thing, thingsOf, thingsOfWord } from './things';
import { has, isA } from './tokens';
import { type Wants, wantsOf } from './wants';

/** One clause of what the user said, understood as far as we can. */
export interface Statement {
  force: Force;
  /** The clause, verbatim. */
  quote: string;
  /** The clause as it reads by itself. */
  statement: string;
  /** The clause with those that go on from it, up to the next rule. */
  extended: string;
  /** The sentence around it, verbatim. */
  sentence: string;
  marks: ReadonlySet<Mark>;
  verbs: Verb[];
  /** Its content words, in lower case. */
  topics: string[];
  /** It is an item of a list. */
  listed: boolean;
  /** It is the first clause of its sentence. */
  opens: boolean;
  /** Someone else said it. */
  hearsay: boolean;
  /** It takes something back: "scratch that". */
  retracts: boolean;
  /** It announces exceptions that it does not state as a rule. */
  excepts: boolean;
  /** It could be a command whose verb we do not know. */
  commandLike: boolean;
  /** It opens with yes or no, or picks an option. */
  answer?: 'yes' | 'no' | 'pick';
  /** It concerns the plan, not the work. */
  aboutPlan: boolean;
  /** It leans on "it" or "that", and means little in another session. */
  deictic: boolean;
  rule?: Rule & { alternative?: string };
  wants?: Wants;
}

const MAX_QUOTE = 600;
const WORK: readonly Verb[] = ['change', 'write', 'create', 'delete', 'rename', 'move', 'replace', 'install', 'upgrade', 'implement', 'task', 'behave', 'use'];

/** It asks for something to be changed now. */
export const asksForWork = ({ force, verbs, marks, aboutPlan }: Statement): boolean =>
  force === 'request' && !aboutPlan && !marks.has('later') && (verbs.length === 0 || verbs.some((verb) => WORK.includes(verb)));

/** What "it" stands for: the subject of one of the last clauses, or the only name in the last. */
function antecedentOf(frames: readonly Frame[], at: number, ground: Ground): { things: Thing[]; frame?: Frame } {
  const possessive = frames[at]?.clause.tokens.some((token) => has(token, 'its') && !has(token, 'subject', 'is') || /^its$/i.test(token.text));
  for (const frame of frames.slice(Math.max(0, at - 3), at).reverse()) {
    const words = frame.clause.tokens.filter((token) => !isAside(token) && !has(token, 'article'));
    const named = words.map((token) => thingsOfWord(token, ground).filter(({ kind }, _, all) => ['path', 'package', 'symbol'].includes(kind) || (kind === 'command' && all.length === 1) || (kind === 'noun' && isA(token, 'group') && token === words[0])));
    const names = named.filter((things) => things.length > 0);
    const readsOnly = frame.force === 'remark' || frame.predicates.every((predicate) => verbsOf(predicate).every((verb) => verb === 'inspect' || verb === 'use'));
    if (named[0]?.length && frame.force === 'remark') return { things: named[0], frame };
    if (names.length === 1 && (possessive || (readsOnly && named.at(-1)?.length))) return { things: names[0] ?? [], frame };
    // A clause about something else ends the search. "It is generated" and "we sync it" are about the same thing.
    if (!words.some((token) => has(token, 'pronoun', 'its', 'subject'))) break;
  }
  return { things: [] };
}

/** A clause with no verb borrows one: "edit a.ts, not b.ts". */
function deedOf(frames: readonly Frame[], at: number): Deed {
  const frame = frames[at] as Frame;
  if (frame.force !== 'contrast') return frame.verb ?? 'none';
  const other = frames[frame.clause.joint === 'start' ? at + 1 : at - 1];
  const verbs = other?.predicates.flatMap(verbsOf) ?? [];
  return (['use', 'change', 'run', 'create'] as const).find((verb) => verbs.includes(verb)) ?? (verbs.some((verb) => verb === 'implement') ? 'change' : verbs.length === 0 ? 'use' : 'task');
}

function answerOf({ clause: { tokens }, force }: Frame): Statement['answer'] {
  const [first] = tokens.filter((token) => !isAside(token) || has(token, 'cue:yes'));
  const alone = tokens.every((token) => token === first || isAside(token));
  if (has(first, 'cue:nope') && (alone || has(tokens[1], 'cue:ban', 'cue:not', 'cue:nope'))) return 'no';
  // "Ok, now add a footer" answers nothing.
  if (force !== 'question' && has(first, 'cue:yes') && (alone || force === 'go' || /^y/i.test(first?.text ?? ''))) return 'yes';
  return force !== 'question' && ((alone && /^([a-e]|\d)$/i.test(first?.text ?? '')) || tokens.some((token) => has(token, 'ordinal'))) ? 'pick' : undefined;
}

/** The clause next to a ban that says what to do instead. */
function alternativeTo(frames: readonly Frame[], at: number): string | undefined {
  const offers = (frame: Frame | undefined): frame is Frame => frame !== undefined && ['request', 'restrict', 'prefer'].includes(frame.force)
    && (frame.marks.has('instead') || frame.force === 'restrict' || frame.predicates.some((predicate) => verbsOf(predicate).includes('use')));
  const [before, frame, after] = [frames[at - 1], frames[at] as Frame, frames[at + 1]];
  const other = frame.force === 'contrast' && frame.clause.joint !== 'start' ? before
    : [after, frames[at + 2], before].find((each) => offers(each) && (each === after || each.sentence === frame.sentence))
      ?? (after?.sentence === frame.sentence && after.force === 'request' && after.clause.joint !== 'and' ? after : undefined);
  return other && clip(wordsOf(other), 200);
}

function sentenceAround({ sentence: { line, tokens }, clause }: Frame): string {
  const [start, end] = [clause.tokens.find((token) => token.start >= 0)?.start ?? 0, clause.tokens.at(-1)?.end ?? 0];
  const near = tokens.filter((token) => token.start >= start - 200 && token.end <= end + 200);
  return line.slice(near[0]?.start, near.at(-1)?.end);
}

/** A hold beside a request for work means something narrower than it says: "add the stub, don't implement it". */
function withoutClashingHold(statement: Statement, all: readonly Statement[]): Statement {
  const { rule, marks } = statement;
  const hold = rule?.checks.find((check) => check.kind === 'read-only');
  const work = all.filter((other) => other !== statement && asksForWork(other) && other.verbs.length > 0 && !other.marks.has('later') && !onlyProse(other));
  if (!rule || !hold || work.length === 0) return statement;
  const waits = (marks.has('yet') || marks.has('approval') || all.some(({ verbs }) => verbs.includes('tell'))) && statement.force !== 'request';
  const stands = waits && !(statement.verbs.includes('implement') && work.some(({ verbs }) => verbs.includes('create') || verbs.includes('write')) && statement.deictic);
  if (stands || (statement.force === 'request' && !marks.has('just'))) return statement;
  return { ...statement, rule: statement.force === 'request' ? undefined : { ...rule, checks: rule.checks.filter((check) => check !== hold) } };
}

const pathsIn = (checks: readonly Check[] = []): string[] => checks.flatMap((check) => (check.kind === 'protected' ? check.paths : []));
const onlyProse = ({ wants }: Statement): boolean => pathsIn(wants?.checks).length > 0 && pathsIn(wants?.checks).every((path) => /\.(md|txt|rst)$|^:(docs|markdown)$/.test(path));

/** The built-in reader: what the user typed, clause by clause. With `asOffer`, an agent's question is read as what "yes" would permit. */
export function read(text: string, ground: Ground, asOffer = false): Statement[] {
  const frames = framesOf(text, asOffer);
  const base = (frame: Frame): Context => ({ ...ground, marks: frame.marks, deed: 'none', antecedent: [], asked: [] });
  const wanted = frames.map((frame): Wants | undefined => {
    if (!['request', 'permit', 'remind', 'require', 'restrict'].includes(frame.force)) return undefined;
    const all = frame.predicates.map((predicate) => wantsOf(predicate, base(frame), frame.force === 'permit'));
    return { checks: all.flatMap(({ checks }) => checks), within: all.flatMap(({ within }) => within), vague: all.every(({ vague }) => vague), named: all.some(({ named }) => named) };
  });
  const asked = [...new Set(wanted.flatMap((wants) => pathsIn(wants?.checks)))].filter((path) => path !== '**');

  const statements = frames.map((frame, at): Statement => {
    const { force, marks, predicates, clause, sentence } = frame;
    const deictic = clause.tokens.some((token, index) => has(token, 'its') || (has(token, 'pronoun') && !(has(token, 'article') && clause.tokens[index + 1]?.tags.length === 0)));
    const refers = deictic || (force === 'ban' && frame.verb !== undefined && frame.body.every(isAside));
    const antecedent = refers && force !== 'remark' && force !== 'request' ? antecedentOf(frames, at, ground) : { things: [] };
    const rule = ruleOf(frame, { ...base(frame), deed: deedOf(frames, at), antecedent: antecedent.things, asked });
    const from = force === 'contrast' && clause.joint !== 'start' ? frames[at - 1] : rule?.checks.length ? antecedent.frame : undefined;
    const quote = clip(wordsOf(from ?? frame, frame), MAX_QUOTE);
    const around = sentenceAround(frame);
    const objects = predicates.flatMap((predicate) => partsOf(predicate, 'object', 'in', 'to'));
    const deferred = frame.conditional || predicates.some((predicate) => partsOf(predicate, 'if', 'until').length > 0);
    return {
      force,
      quote,
      statement: clause.tokens[0]?.start === -1 ? `${sentence.heading?.text}: ${quote}` : quote,
      sentence: around.includes(quote) ? around : quote,
      marks: force === 'request' && deferred ? new Set([...marks, 'later' as const]) : marks,
      verbs: predicates.flatMap(verbsOf),
      topics: predicates.flatMap(({ phrases }) => phrases.flatMap(({ words }) => words)).filter((token) => !has(token, 'pronoun', 'is', 'subject', 'that', 'idiom') && !isA(token, 'prep', 'cue') && !isAside(token)).map((token) => token.text.toLowerCase()),
      extended: clip(wordsOf(frame, frames.slice(at, at + 8).findLast((_, index, run) => run.slice(0, index + 1).every((each) => each.sentence === sentence && (each.force === 'request' || each.force === 'remark' || each === frame))) ?? frame), 300),
      listed: sentence.listed,
      opens: clause.joint === 'start',
      hearsay: frame.hearsay,
      retracts: clause.tokens.some((token) => has(token, 'cue:retract')),
      excepts: clause.joint === 'start' && !rule && clause.tokens.slice(0, 3).some((token) => has(token, 'exception', 'prep:except')),
      commandLike: force === 'remark' && !frame.hearsay && (clause.tokens.some((token) => /^should$/i.test(token.text)) || (clause.tokens.find((token) => !isAside(token))?.tags.length === 0 && has(clause.tokens.filter((token) => !isAside(token))[1], 'article', 'pronoun'))),
      answer: answerOf(frame),
      aboutPlan: objects.some((phrase) => phrase.words.some((token) => has(token, 'noun:plan')) || thingsOf(phrase, ground).some((thing) => thing.kind === 'path' && /plan/i.test(String(thing.paths))))
        && !predicates.some((predicate) => verbsOf(predicate).some((verb) => verb === 'implement' || verb === 'run' || verb === 'use')),
      deictic,
      rule: rule && { ...rule, alternative: rule.role === 'decision' ? quote : alternativeTo(frames, at) },
      wants: wanted[at],
    };
  });
  return statements.map((statement) => withoutClashingHold(statement, statements));
}
