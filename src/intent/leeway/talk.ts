// What the last few turns have talked over. An action that keeps to its very files, packages or values was likely asked for, in whatever words.
import type { Effect } from '../../gate/effect';
import type { Finding } from '../../gate/finding';
import { cuesIn, withoutHeeding } from '../agent-message';
import type { Anchor } from '../anchor';
import type { Utterance } from '../hearing';
import type { Ground } from '../reader/paths';
import { says } from '../reader/sayings';
import type { Statement } from '../reader/statement';
import { goesAlong, objects, offeredIn } from './assent';
import { isJustNamed } from './named';
import { isTalkedOver } from './talked-over';

const MAX_EXCHANGES = 3;
/** A longer prompt is a briefing of its own, and no reply. */
const MAX_REPLY = 600;

interface Exchange {
  at: number;
  message: string;
  statements: readonly Statement[];
}

export class Talk {
  private exchanges: Exchange[] = [];
  private latest?: Pick<Exchange, 'at' | 'statements'>;

  /** An objection ends all that was talked over, and so does a task that takes up none of it. */
  hear({ text, question: message = '' }: Utterance, statements: readonly Statement[]): void {
    this.latest = text.length > MAX_REPLY ? undefined : { at: Date.now(), statements };
    const ends = text.length > MAX_REPLY || objects(statements) || says(message, 'asksLimits');
    // "No, do it with zod" turns down only what the agent said.
    const own = text.length <= MAX_REPLY && statements[0]?.answer === 'no' && !objects(statements.slice(1)) ? [{ at: Date.now(), message: '', statements }] : [];
    this.exchanges = ends ? own : [...this.exchanges, { at: Date.now(), message, statements }].slice(-MAX_EXCHANGES);
  }

  /** It is asked only about what would be sent back, so the agent's messages are read only then. */
  covers(rule: Anchor, findings: readonly Finding[], effects: readonly Effect[], ground: Ground): boolean {
    const since = this.exchanges.slice(this.exchanges.findLastIndex(({ at }) => at < rule.lastConfirmed) + 1)
      .map(({ message, statements }) => ({ statements, said: { ...cuesIn(withoutHeeding(message, ground), ground), message } }));
    const answered = since.slice(0, since.findLastIndex(({ statements, said }) => goesAlong(statements, said)) + 1);
    const last = since.at(-1);
    const words = {
      agent: answered.flatMap(({ statements, said }) => offeredIn(statements, said)),
      offer: last?.said.asks && last === answered.at(-1) ? offeredIn(last.statements, last.said) : [],
      user: answered.flatMap(({ statements }) => statements),
    };
    const { statements = [] } = (this.latest && !this.latest.statements.some(({ quote }) => quote === rule.quote) && this.latest.at > rule.lastConfirmed && this.latest) || {};
    return findings.every((finding) => (answered.length > 0 && isTalkedOver(rule, finding, words, effects)) || isJustNamed(rule, finding, statements, effects));
  }
}
