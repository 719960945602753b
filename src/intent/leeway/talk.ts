// What the last few turns have talked over. An action that keeps to its very files, packages or values was likely asked for, in whatever words.
import { isDeepStrictEqual } from 'node:util';
import type { Effect } from '../../gate/effect';
import type { Finding } from '../../gate/finding';
import { cuesIn, withoutHeeding } from '../agent-message';
import type { Anchor } from '../anchor';
import type { Hearing, Utterance } from '../hearing';
import { isOutward } from '../lifting';
import { Repository } from '../reader/repository';
import { says } from '../reader/sayings';
import { isReadOnly, type Statement } from '../reader/statement';
import type { Session } from '../session';
import { goesAlong, objects, offeredIn } from './assent';
import { goesOn } from './subjects';
import { isTalkedOver } from './talked-over';
import { weigh } from './weighing';

const MAX_EXCHANGES = 3;
/** A longer prompt is a briefing of its own, and no reply. */
export const MAX_REPLY = 600;

interface Exchange {
  at: number;
  message: string;
  statements: readonly Statement[];
}

/** A model may have read a rule in words that the grammar made nothing of. */
const states = ({ sentence, rule: stated }: Statement, rule: Anchor): boolean =>
  sentence.includes(rule.quote) || (stated?.checks ?? []).some((check) => rule.checks.some((each) => isDeepStrictEqual(each, check)));

export class Talk {
  private exchanges: Exchange[] = [];
  /** The last exchange, unless the grammar has made out what it permits. */
  private latest?: Exchange;
  private spent?: Exchange;

  /** An objection ends all that was talked over, and so does a task that takes up none of it. */
  hear({ text, question: message = '' }: Utterance, { statements, settled }: Hearing): void {
    this.latest = text.length > MAX_REPLY || settled ? undefined : { at: Date.now(), message, statements };
    const ends = text.length > MAX_REPLY || objects(statements) || says(message, 'asksLimits');
    // "No, do it with zod" turns down only what the agent said.
    const own = text.length <= MAX_REPLY && statements[0]?.answer === 'no' && !objects(statements.slice(1)) ? [{ at: Date.now(), message: '', statements }] : [];
    this.exchanges = ends ? own : [...this.exchanges, { at: Date.now(), message, statements }].slice(-MAX_EXCHANGES);
  }

  /** It is asked only about what would be sent back, so the agent's messages are read only then. */
  covers(rule: Anchor, findings: readonly Finding[], effects: readonly Effect[], session: Session): boolean {
    const ground = { repository: new Repository(session.worktree) };
    const since = this.exchanges.slice(this.exchanges.findLastIndex(({ at }) => at < rule.lastConfirmed) + 1)
      .map(({ message, statements }) => ({ statements, said: { ...cuesIn(withoutHeeding(message, ground), ground), message } }));
    const answered = since.slice(0, since.findLastIndex(({ statements, said }) => goesAlong(statements, said)) + 1);
    const last = since.at(-1);
    const words = {
      agent: answered.flatMap(({ statements, said }) => offeredIn(statements, said)),
      offer: last?.said.asks && last === answered.at(-1) ? offeredIn(last.statements, last.said) : [],
      user: answered.flatMap(({ statements }) => statements),
    };
    return findings.every((finding) => (answered.length > 0 && isTalkedOver(rule, finding, words, effects))
      || this.open(rule, session).some((exchange) => weigh({ ...exchange, rule, finding, effects }, ground) === 'likely'));
  }

  /** What cannot be taken back has been done, and nothing that was said is leave to do it again. */
  spend(): void {
    this.spent = this.latest;
  }

  /** The exchanges that may have asked for what a rule forbids: the last, or if the agent has already acted on one, the last few. */
  private open(rule: Anchor, { id, noted, turn }: Session): Exchange[] {
    const { latest, spent, exchanges } = this;
    const isFresh = rule.session === id && rule.source.turn === turn;
    if (!latest || isFresh || isReadOnly(rule.checks) || rule.source.kind === 'rules-file' || (latest === spent && rule.checks.some(isOutward))) return [];
    const goingOn = noted.includes(rule.id) && goesOn(rule) ? exchanges.slice(0, -1) : [];
    return [latest, ...goingOn].filter(({ at, statements }) => at >= rule.lastConfirmed && !statements.some((each) => states(each, rule)));
  }
}
