// An agent's questions that are no single offer: several under numbers, and those that ask what is off limits.
import { clip, oneLine } from '../platform/text';
import type { Source } from '../protocol';
import type { Draft } from './anchor';
import { read } from './reader';
import type { Ground } from './reader/paths';
import { says } from './reader/sayings';
import { isReadOnly, type Statement } from './reader/statement';
import { anyHas } from './reader/tokens';

/** A longer reply is more than a list of answers. */
const MAX_REPLY = 2000;

function byNumber(text: string): Map<string, string> {
  const parts = text.split(/(?:^|\s)\W{0,3}(\d)(?:[.):]\**)?\s+/);
  return new Map(parts.flatMap((part, at) => (at % 2 === 1 ? [[part, parts[at + 1]?.trim() ?? ''] as const] : [])));
}

/** "1 yes 2 no": each answer with the question of its number. */
export function numberedAnswers(reply: string, message = ''): { answer: string; question: string }[] {
  if (reply.length > MAX_REPLY || !/^(.*:\W*\n)?\W*1\b/.test(reply)) return [];
  const questions = byNumber(message);
  return [...byNumber(reply)].flatMap(([number, answer]) => {
    const [question] = /^[^]*?[?？]/.exec(questions.get(number) ?? '') ?? [];
    return question ? [{ answer, question }] : [];
  });
}

/** "Yes" to "should I avoid db/?", and "db/ and a.ts" to "is there anything I shouldn't touch?" */
export function limitsGiven(statements: readonly Statement[], message: string, source: Source, ground: Ground): Draft[] {
  const [reply] = statements;
  const isList = statements.every(({ force, answer, verbs, sentence }) => force === 'remark' && !answer && verbs.length === 0 && sentence === reply?.sentence);
  const [question = '', other] = isList || (statements.length === 1 && reply?.answer === 'yes') ? message.match(/[^.!?\s](?:[^.!?\n]|\.\S)*\?/g) ?? [] : [];
  if (!reply || other || !says(question, 'asksLimits') || /\bor\b/.test(question)) return [];
  const quote = reply.sentence;
  const [ban, rest] = isList ? read(`don't touch ${quote}`, ground) : read(question, ground, true);
  // "Nothing" names no limit.
  if (rest || !ban?.rule?.checks.length || isReadOnly(ban.rule.checks) || anyHas(reply.tokens, 'cue:no', 'noun:anything')) return [];
  const { rule: { checks, within }, topics } = ban;
  const statement = `${quote}, to "${clip(oneLine(question), 200)}"`;
  return [{ role: 'constraint', quote, statement, checks, within, topics, source, tied: 'task' }];
}
