// What a short reply means, given what the agent said last.
import { clip, oneLine } from '../platform/text';
import type { Source } from '../protocol';
import type { Draft } from './anchor';
import { read, type Statement } from './reader';
import type { Ground } from './reader/paths';

/** What the agent asked leave to do, read as permissions. Its last question, with the sentence before if that is what "it" means. */
export function offerIn(message: string | undefined, ground: Ground): Statement[] {
  const sentences = (message ?? '').trim().split(/(?<=[.!?])\s+|(?<=[。？！])|\n+/).slice(-4);
  const at = sentences.findLastIndex((sentence) => /[?？]/.test(sentence));
  const offered = (text: string): Statement[] => read(text, ground, true).filter(({ force }) => force === 'permit' || force === 'request');
  const asked = offered(sentences[at] ?? sentences.at(-1) ?? '');
  if (at < 0) return asked.filter(({ force }) => force === 'permit');
  return asked.every(({ wants }) => wants?.vague && wants.checks.every(({ kind }) => kind !== 'act')) ? [...offered(sentences[at - 1] ?? '').filter(({ force }) => force === 'permit'), ...asked] : asked;
}

/** A plain "no" to one plain proposal rejects it. */
export function refusal(reply: Statement, offer: readonly Statement[], source: Source): Draft[] {
  const [proposal, ...others] = offer.filter(({ wants }) => !wants?.vague || wants.checks.length > 0);
  if (!proposal?.wants || others.length > 0) return [];
  const checks = proposal.wants.checks.filter((check) => check.kind === 'act' || (check.kind === 'dependency' && check.op === 'use' && proposal.wants?.named));
  const statement = `${reply.quote}, to "${clip(proposal.sentence, 200)}"`;
  const isAct = checks.some(({ kind }) => kind === 'act');
  return [{ role: 'avoid', quote: reply.quote, sentence: reply.sentence, statement, checks, topics: proposal.topics, source, tied: isAct || checks.length === 0 ? 'task' : undefined, lifetime: isAct ? 'hold' : 'session' }];
}

/** The option that "B" or "option 2" picks from the agent's message. */
export function optionPicked(reply: Statement, message: string | undefined): string | undefined {
  const label = /(?<![\p{L}\d'])([a-e\d])(?![\p{L}\d'])/iu.exec(reply.quote)?.[1];
  const options = (message ?? '').split(/(?:^|\s)\W{0,3}(?:option )?([a-e\d])[.):]\**\s/i);
  const at = options.findLastIndex((part, index) => index % 2 === 1 && part.toLowerCase() === label?.toLowerCase());
  return at < 0 ? undefined : clip(oneLine(options[at + 1]?.split('\n')[0] ?? ''), 200);
}
