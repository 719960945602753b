// Hears old conversations as if they were live, in a memory that is thrown away. What would have outlived them is found.
import type { PastRule } from '../../protocol';
import { redact } from '../../store/redact';
import { Table } from '../../store/table';
import { isActive, isRule, keyOf } from '../anchor';
import { hear, holdsPlan, type Utterance } from '../hearing';
import { Memory } from '../memory';
import type { Session, Standpoint } from '../session';
import { Exchange } from './exchange';
import { type Message, NOT_TYPED } from './logs';

const AGENT_MESSAGE_LENGTH = 1500;
const COMMAND = /^\s*Double(?:Me)?\s?[:：]\s*(\w*)/i;
const UNWRITTEN = { of: () => [], put: () => undefined };

export class Replay {
  prompts = 0;
  private readonly memory = new Memory({ table: (name, schema, ownerOf) => new Table(UNWRITTEN, name, schema, ownerOf) });
  private readonly origins = new Map<string, Pick<PastRule, 'at' | 'log' | 'from' | 'turn'>>();

  constructor(private readonly where: Standpoint) {}

  /** Returns what hears the messages of one conversation. `at` stands in for a time that the log does not give. */
  conversation(log: string, from: string, at: number): (message: Message) => void {
    const { memory, where: { project, worktree } } = this;
    const { id } = memory.sessions.put({
      id: log, agent: from, project, worktree, startedAt: at, lastAt: at, turn: 0, exceptions: [], created: [], noted: [], notes: [],
    });
    let question: string | undefined;
    let paused = false;
    return ({ speaker, text, at: said = at }) => {
      if (!text) return;
      if (speaker === 'agent') return void (question = redact(text.slice(-3 * AGENT_MESSAGE_LENGTH)).slice(-AGENT_MESSAGE_LENGTH));
      const command = COMMAND.exec(text.slice(0, 100))?.[1]?.toLowerCase();
      paused = command === 'pause' || (paused && command !== 'resume');
      if (paused || command !== undefined || NOT_TYPED.test(text)) return;
      this.hear(memory.updateSession(id, ({ turn }) => ({ turn: turn + 1 })), { kind: 'prompt', text, question }, said);
      question = undefined;
    };
  }

  /** The firm ones first, then the latest. */
  get findings(): PastRule[] {
    const lasting = this.memory.distills(this.where.project).filter((anchor) => isRule(anchor) && isActive(anchor) && anchor.status !== 'disputed');
    // An exception was given in other words, which confirming these would lose.
    const whole = lasting.filter(({ quote, exceptions }) => exceptions.every((exception) => exception.quote === quote));
    return [...new Map(whole.map((anchor) => [keyOf(anchor), anchor]))].flatMap(([key, { id, statement, status, checks }]) => {
      const origin = this.origins.get(id);
      return origin ? [{ rule: { key, statement, ...origin }, firm: Number(status !== 'inferred' || checks.length > 0) }] : [];
    }).sort((a, b) => b.firm - a.firm || b.rule.at - a.rule.at).map(({ rule }) => rule);
  }

  private hear(session: Session, utterance: Utterance, at: number): void {
    const { memory } = this;
    const { id, agent, turn, project } = session;
    this.prompts++;
    const { statements } = hear(memory, session, utterance);
    if (!holdsPlan(utterance)) new Exchange(memory, session, utterance, statements).hear();
    for (const anchor of memory.distills(project)) {
      if (!this.origins.has(anchor.id) || utterance.text.includes(anchor.quote)) this.origins.set(anchor.id, { at, log: id, from: agent, turn });
    }
  }
}
