import { firstWord, isAside, isName, isThing } from './clauses';
import { BORROWED, type Frame, framesOf } from './frames';
import { type Heard, pathsOf } from './paths';
import { partsOf } from './phrases';
import { quoteOf, sentenceAround } from './quotes';
import { alternativeTo, antecedentOf, deedOf, isDeictic, verbsIn } from './references';
import { ruleOf } from './rules';
import { asksForProse, asksForWork, isProse, pathsIn, type Statement } from './statement';
import { has, isA, meanings } from './tokens';
import { type Wants, wantsOf } from './wants';

/** A longer clause discusses an option, and does not pick it. */
const MAX_PICK = 6;

function answerOf({ clause: { tokens }, force, predicates }: Frame): Statement['answer'] {
  const [first, second] = tokens.filter((token) => !isAside(token) || isA(token, 'answer'));
  if (force === 'question') return undefined;
  // "Don't do that" has no object but what the agent proposed.
  const objectless = force === 'ban' && predicates.every(({ heads, phrases }) => phrases.length === 0 && heads.every((head) => has(head, 'answer:go')));
  if ((has(first, 'answer:no') && (!second || has(second, 'cue:ban', 'cue:not', 'answer:no'))) || objectless) return 'no';
  // "Ok, now add a footer" answers nothing.
  if (has(first, 'answer:yes') || (has(first, 'answer:ok') && (!second || isA(second, 'answer')))) return 'yes';
  if (force === 'go') return 'go';
  // "Please", "please do"
  if (has(tokens[0], 'mark:please') && tokens.length <= 2 && tokens.slice(1).every((token) => has(token, 'verb:implement') && has(token, 'verb:run'))) return 'yes';
  return (!second && /^([a-e]|\d)$/i.test(first?.text ?? '')) || (tokens.length <= MAX_PICK && tokens.some((token) => has(token, 'answer:pick')) && !tokens.some((token) => has(token, 'symptom', 'cue:not', 'cue:ban'))) ? 'pick' : undefined;
}

const topicsOf = ({ predicates }: Frame): string[] => predicates
  .flatMap(({ heads, phrases }) => [...heads.filter((head) => !isA(head, 'verb') || isA(head, 'construct')), ...phrases.flatMap(({ words, trimmings }) => (words.length > 0 ? words : trimmings.filter(isThing)))])
  .filter((token) => isThing(token) || (!has(token, 'pronoun', 'is', 'subject', 'we', 'that', 'idiom', 'article') && !isA(token, 'prep', 'cue', 'answer', 'sign') && !isAside(token)))
  .map(({ text }) => text.toLowerCase());

function signsOf({ clause: { tokens }, force, hearsay, predicates }: Frame): Statement['signs'] {
  const denied = tokens.some((token) => has(token, 'cue:not', 'cue:ban', 'cue:no', 'prep:if', 'prep:until') || (has(token, 'symptom') && has(token, 'is')));
  const signs = hearsay || force === 'question' ? [] : tokens.flatMap((token) => meanings(token, 'sign')).filter((sign) => !denied || (sign !== 'over' && sign !== 'relents' && sign !== 'sweeps'));
  const until = predicates.some((predicate) => partsOf(predicate, 'until').length > 0);
  return new Set([...signs.filter((sign) => sign !== 'over' || force === 'remark'), ...(until ? ['until' as const] : [])]);
}

function isAboutPlan(frame: Frame): boolean {
  const named = frame.predicates.flatMap((predicate) => partsOf(predicate, 'object', 'in', 'to')).flatMap(({ words }) => words);
  return named.some((token) => has(token, 'noun:plan') || /^plan\.\w+$/i.test(token.text)) && !verbsIn(frame).some((verb) => ['implement', 'run', 'use'].includes(verb));
}

/** "Swap them", in a verb that no table has, or "it should be blue". */
function isCommandLike({ force, hearsay, clause: { tokens } }: Frame): boolean {
  const [first, second] = tokens.filter((token) => !isAside(token));
  return force === 'remark' && !hearsay && (tokens.some((token) => has(token, 'modal')) || (first?.tags.length === 0 && has(second, 'article', 'pronoun')));
}

/** The last of the plain clauses that follow on from `frames[at]` in its sentence. */
function lastOfRun(frames: readonly Frame[], at: number): Frame {
  const run = frames.slice(at, at + 8);
  const end = run.findIndex((frame, index) => index > 0 && (frame.sentence !== run[0]?.sentence || (frame.force !== 'request' && frame.force !== 'remark')));
  return run.at(end < 0 ? -1 : end - 1) as Frame;
}

/** A hold beside a request for work means something narrower than it says: "add the stub, don't implement it". */
function withoutClashingHold(statement: Statement, all: readonly Statement[]): Statement {
  const { rule, marks, force, verbs, deictic } = statement;
  if (!rule?.checks.some(({ kind }) => kind === 'read-only')) return statement;
  // "Tried it, no changes" reports that a fix did nothing.
  const bare = statement.cue === 'no' && marks.size === 0 && statement.topics.length === 0;
  if (bare && all.length > 1 && !all.some((other) => other !== statement && other.force !== 'remark')) return { ...statement, rule: undefined };
  const work = all.filter((other) => other !== statement && other.verbs.length > 0 && asksForWork(other) && !asksForProse(other));
  // "Don't apply it, plan only" is about one command, and "don't edit scenes, just tell me what to click" about some files.
  const beside = all.filter((other) => other.sentence === statement.sentence).flatMap((other) => other.rule?.checks ?? []);
  const glosses = force === 'request' ? beside.some(({ kind }) => kind !== 'read-only') : force === 'hold' && beside.some(({ kind }) => kind === 'act' || kind === 'command');
  const talksFirst = force === 'request' ? !marks.has('just') : marks.has('yet') || marks.has('approval') || marks.has('until') || all.some((other) => other.force === 'request' && other.verbs.includes('tell'));
  const aboutNewCode = deictic && verbs.includes('implement') && work.some((other) => other.verbs.includes('create') || other.verbs.includes('write'));
  if (!glosses && (work.length === 0 || (talksFirst && !aboutNewCode))) return statement;
  return { ...statement, rule: force === 'request' ? undefined : { ...rule, checks: rule.checks.filter(({ kind }) => kind !== 'read-only') } };
}

/** "Only write PLAN.md" holds the work back, as "don't change anything yet" does. */
function asHold(statement: Statement): Statement {
  const { rule, marks } = statement;
  const [check] = rule?.checks ?? [];
  if (!rule || check?.kind !== 'only-paths' || !check.paths.every((path) => /plan|proposal|design|spec|notes/i.test(path) && isProse(path))) return statement;
  return { ...statement, marks: new Set([...marks, 'yet']), rule: { ...rule, checks: [{ kind: 'read-only' }], exceptions: [{ paths: check.paths }] } };
}

/** The files that "nothing else" leaves open: those asked for, or else the only one that is named. */
function askedIn(frames: readonly Frame[], wanted: readonly (Wants | undefined)[], ground: Heard): string[] {
  const asked = [...new Set(wanted.flatMap((wants) => pathsIn(wants?.checks)))];
  if (asked.length > 0 || !frames.some(({ force, body }) => force === 'ban' && body.some((token) => has(token, 'adjective:other')))) return asked;
  const named = frames.filter(({ force }) => force !== 'ban').flatMap(({ body }) => body.filter(isName).flatMap(({ text }) => pathsOf(text, ground) ?? []));
  return new Set(named).size === 1 ? named.slice(0, 1) : [];
}

/** The built-in reader: what the user typed, clause by clause. With `asOffer`, an agent's question is read as what "yes" would permit. */
export function read(text: string, ground: Heard, asOffer = false): Statement[] {
  const { repository, file, proposed } = ground;
  const frames = framesOf(text, asOffer);
  const wanted = frames.map((frame) => wantsOf(frame, ground));
  const asked = askedIn(frames, wanted, ground);
  const welcome = new Set(frames.filter((frame) => frame.force === 'permit' || (frame.force === 'request' && !verbsIn(frame).includes('choose'))).flatMap(({ body }) => body.filter(isName).map(({ text }) => text)));

  const statements = frames.map((frame, at): Statement => {
    const { force, cue, marks, clause, sentence, hearsay, predicates } = frame;
    const deictic = isDeictic(frame);
    const refers = ['ban', 'reject', 'keep'].includes(force) && (deictic || predicates.every((predicate) => partsOf(predicate, 'object').length === 0) || has(clause.tokens[0], 'that'));
    const antecedent = refers ? antecedentOf(frames, at, ground) : undefined;
    const rule = ruleOf(frame, { repository, file, proposed, marks, cue, language: sentence.language, deed: deedOf(frames, at), antecedent: antecedent?.things ?? [], done: antecedent?.frame.body.flatMap((token) => meanings(token, 'verb')), asked, welcome });
    const refersBack = rule?.checks.some(({ kind }) => kind !== 'read-only' && kind !== 'act') ? antecedent?.frame : undefined;
    const quote = quoteOf((force === 'contrast' && clause.joint !== 'start' ? frames[at - 1] : refersBack) ?? frame, frame);
    const around = sentenceAround(frame);
    const deferred = force === 'request' && (frame.conditional || predicates.some((predicate) => partsOf(predicate, 'if', 'until').length > 0));
    return {
      force, cue, quote, hearsay, deictic,
      statement: clause.tokens[0]?.start === BORROWED ? `${sentence.heading?.text}: ${quote}` : quote,
      extended: force === 'request' || force === 'remark' ? quoteOf(frame, lastOfRun(frames, at)) : quote,
      sentence: around.includes(quote) ? around : quote,
      marks: deferred ? new Set([...marks, 'later']) : marks,
      verbs: verbsIn(frame),
      topics: topicsOf(frame),
      signs: signsOf(frame),
      answer: answerOf(frame),
      listed: sentence.listed,
      opens: clause.joint === 'start',
      excepts: clause.joint === 'start' && !rule && (has(firstWord(clause.tokens), 'exception', 'prep:except', 'unless') || (has(clause.tokens[0], 'answer:ok') && has(clause.tokens[1], 'prep:in', 'prep:for'))),
      commandLike: isCommandLike(frame),
      aboutPlan: isAboutPlan(frame),
      rule: rule && { ...rule, alternative: rule.role === 'decision' ? quote : alternativeTo(frames, at) },
      wants: wanted[at],
    };
  });
  return statements.map((statement) => asHold(withoutClashingHold(statement, statements)));
}
