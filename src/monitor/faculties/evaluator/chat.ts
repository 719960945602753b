import type { EvaluationOrder, Target } from '../../../protocol';

const USAGE = 'Say "Double: evaluate", then optionally "loop" and "spec FILE", then a URL, "api URL", "text FILE" or "command LINE". Or "Double: evaluate stop".';
const WORD = String.raw`(?:"([^"]+)"|(\S+))`;
const OPTION = new RegExp(String.raw`^(?:--)?(?:(loop)|spec\s+${WORD}|(api|text)\s+${WORD}|(https?://\S+))(?:\s+|$)`, 'i');

/** The words after `Double: evaluate`. Only their first line is read, and a command takes all the rest of it. */
export function orderIn(argument: string): EvaluationOrder {
  const order: EvaluationOrder = {};
  for (let rest = argument.split('\n', 1).join('').trim(); rest;) {
    const [, line] = /^(?:--)?command\s+(.+)$/i.exec(rest) ?? [];
    const [all, loop, quotedSpec, spec = quotedSpec, kind, quoted, value = quoted, url] = OPTION.exec(rest) ?? [];
    if ((line ?? value ?? url) && order.target) throw new Error(USAGE);
    if (line) return { ...order, target: { kind: 'command', value: line.replace(/^`([^`]+)`$/, '$1') } };
    // The agent reads the chat.
    if (!all) throw new Error(/^(--)?rubric\b/i.test(rest) ? 'Your agent reads this chat, so set the rubric in a terminal or the editor.' : USAGE);
    if (loop) order.loop = true;
    else if (spec) order.spec = spec;
    else order.target = { kind: (kind?.toLowerCase() ?? 'page') as Target['kind'], value: value ?? url ?? '' };
    rest = rest.slice(all.length);
  }
  return order;
}
