// What one thing that the user said means for the intent that is forming.
import type { Source } from '../../protocol';
import { type Anchor, isActive, isInPassing } from '../anchor';
import { withdraw } from '../distills';
import type { Utterance } from '../hearing';
import type { Memory } from '../memory';
import { mentionedIn, shared } from '../mentions';
import { asksForWork, type Statement } from '../reader/statement';
import type { Session } from '../session';
import { mayVoice, type Voiced, voicedIn } from './grammar';
import { close, keep, openIn, setAside, subjectsOf } from './records';
import { Wording } from './wording';

/** Of a long prompt, cues are looked for in this much of each end. */
const END_LENGTH = 3000;
/** A reply is to the end of a message. */
const ASKED_LENGTH = 600;
/** An answer of more words than these is a message of its own. */
const MAX_CURT = 6;

export class Exchange {
  readonly wording: Wording;
  /** The end of the agent's message, if that asks something. */
  private readonly asked: string;
  private readonly source: Source;

  /** `statements` are what the reader has just made of the utterance. */
  constructor(
    private readonly memory: Memory,
    private readonly session: Session,
    private readonly utterance: Utterance,
    readonly statements: readonly Statement[],
  ) {
    const { kind, text, question = '' } = utterance;
    const end = question.slice(-ASKED_LENGTH);
    this.wording = Wording.of(text.length > 2 * END_LENGTH ? `${text.slice(0, END_LENGTH)}\n${text.slice(-END_LENGTH)}` : text);
    this.asked = kind === 'answer' || /[?？]/.test(end) ? end : '';
    this.source = { kind, at: Date.now(), turn: session.turn };
  }

  /** Returns the anchors that it voices. */
  hear(): Anchor[] {
    const { memory, session, source, utterance: { text, question } } = this;
    for (const anchor of this.choices()) withdraw(memory, anchor);
    const voiced = mayVoice(this.wording) ? voicedIn(this.statements, { text, reacts: session.turn > 1 || Boolean(question) }) : [];
    for (const anchor of voiced.length > 0 ? this.mistaken(voiced) : []) {
      withdraw(memory, anchor);
      memory.delete(anchor.id);
    }
    const mayEnd = memory.forming(session.id).some(isActive) && this.made('goal').length > 0;
    if (mayEnd && this.statements.some(({ marks }) => marks.has('switch'))) setAside(memory, session);
    if (!voiced.some(({ role }) => role === 'disagreement')) this.settle(voiced.map(({ quote }) => quote));
    return keep(memory, session, voiced, source, question);
  }

  /** What the reader made of this utterance. */
  private made(...roles: Anchor['role'][]): Anchor[] {
    const { memory, session: { id, project, turn }, utterance: { kind, text } } = this;
    return [...memory.ofSession(id), ...memory.distills(project)].filter((anchor) => roles.includes(anchor.role) && anchor.status === 'stated'
      && anchor.session === id && anchor.source.turn === turn && anchor.source.kind === kind && text.includes(anchor.quote));
  }

  /** The same words as a rule that only steers. One that is to last, or that has replaced another, stays. */
  private mistaken(voiced: readonly Voiced[]): Anchor[] {
    const steering = this.made('constraint', 'preference', 'decision', 'avoid')
      .filter(({ checks, scope, supersedes }) => checks.length === 0 && scope === 'session' && !supersedes)
      .filter(({ quote }) => voiced.some((each) => each.quote === quote));
    const overlaps = ({ quote }: Anchor): boolean => voiced.some((each) => each.quote.includes(quote) || quote.includes(each.quote));
    return [...steering, ...this.memory.forming(this.session.id).filter((anchor) => isInPassing(anchor) && overlaps(anchor))];
  }

  /** A pick among what the agent named, or a bare "no" to it. A ban in the user's own words is more than a choice. */
  private choices(): Anchor[] {
    const named = this.asked ? mentionedIn(this.asked, this.made('decision', 'avoid')) : [];
    const picks = named.filter((anchor) => anchor.role === 'decision' || mentionedIn(anchor.quote, [anchor]).length === 0);
    return named.filter(({ sentence }) => picks.some((pick) => pick.sentence === sentence));
  }

  /** `voiced` are the sentences that leave something open, and so answer nothing. */
  private settle(voiced: readonly string[]): void {
    const { memory, session, source } = this;
    const open = openIn(memory, session.project);
    if (open.length === 0) return;
    const disputed = open.find(({ role, session: id }) => role === 'disagreement' && id === session.id);
    const yields = disputed && session.turn - (disputed.source.turn ?? 0) <= 2 && this.wording.slice(0, MAX_CURT).has('yields') && !this.wording.has('but');
    if (yields) memory.update(disputed, { status: 'superseded', evidence: 'The user gave way.' });
    const said = this.wording.subjects;
    for (const question of open.filter((each) => !yields || each !== disputed)) {
      const isAsked = this.isAsked(question);
      if (!isAsked && shared(subjectsOf(question), said) === 0) continue;
      const candidates = this.statements.filter(({ force, hearsay, sentence }) =>
        force !== 'question' && !hearsay && !voiced.some((quote) => sentence.includes(quote)));
      const answer = candidates.find((each) => this.decides(each, question))
        ?? (isAsked ? candidates.slice(0, 2).find((each) => this.replies(each)) : undefined);
      if (!answer) continue;
      const made = this.made('decision').find(({ quote }) => answer.sentence.includes(quote));
      return void close(memory, session, question, { text: answer.sentence, source: { ...source, kind: 'answer' }, made });
    }
  }

  /** The agent has just put this question: it names its subject, or was advised to ask in this very turn and asks within its field. */
  private isAsked(question: Anchor): boolean {
    if (!this.asked) return false;
    const { session: { id, turn }, utterance: { kind } } = this;
    const [asked, subjects] = [Wording.of(this.asked), subjectsOf(question)];
    const common = shared(subjects, asked.subjects);
    const wasAdvised = question.advised?.session === id && question.advised.turn === turn - Number(kind === 'prompt');
    const isNear = common > 0 || asked.has('or') || Wording.of(question.quote).fields.some((field) => asked.has(field));
    return wasAdvised ? isNear : common >= Math.max(Math.min(2, subjects.length), subjects.length / 3) && asked.has('or');
  }

  /** "Let's go with Postgres", unasked. */
  private decides({ sentence, quote, rule, force, verbs, marks }: Statement, question: Anchor): boolean {
    const wording = Wording.of(quote);
    const chooses = rule?.role === 'decision' || wording.has('settles') || (force === 'request' && verbs.some((verb) => verb === 'use' || verb === 'choose'));
    const [subjects, named] = [subjectsOf(question), wording.subjects];
    // One word in common settles only a question that names its options, and only if little else is said.
    const needed = Wording.of(question.quote).has('or') && named.length <= 3 ? 1 : 2;
    return chooses && !marks.has('later') && shared(subjects, named) >= needed && !Wording.of(sentence).has('unsure', 'undecided', 'shrugs');
  }

  /** A bare "ok" accepts whatever the agent does, and "you decide" hands the question back. Neither says what the user wants. */
  private replies(statement: Statement): boolean {
    const wording = Wording.of(statement.sentence);
    if (wording.has('unsure', 'undecided', 'shrugs', 'delegates') || this.utterance.text.includes(`${statement.sentence}?`)) return false;
    if (statement.answer === 'pick' || this.utterance.kind === 'answer' || wording.has('settles')) return true;
    if (statement.rule && statement.rule.role !== 'decision') return false;
    return !statement.answer && !asksForWork(statement) && shared(wording.subjects, Wording.of(this.asked).subjects) > 0;
  }
}

/** An agent that opens its answer by giving way has ended the disagreement of that turn. */
export function hearConcession(memory: Memory, { id, project, turn }: Session, message: string): void {
  const disputed = memory.questions(project).filter(({ role, session, source }) => role === 'disagreement' && session === id && source.turn === turn);
  const opening = disputed.length > 0 ? Wording.of(message.slice(0, 200)) : undefined;
  if (!opening?.slice(0, MAX_CURT).has('yields') || opening.has('but')) return;
  for (const anchor of disputed) memory.update(anchor, { status: 'superseded', evidence: 'The agent gave way.' });
}
