// What two passes over one turn have in common.
import type { Check } from '../../gate/checks';
import { oneLine } from '../../platform/text';
import { groundedChecks, literal, type Said } from './checks';
import type { Operation } from './question';

const MAX_OPERATIONS = 20;
const MAX_TRACES = 60;
const MAX_QUOTE = 600;

export type Reading = Omit<Operation, 'checks'> & {
  checks: Check[];
  /** The paths and names in the checks that it offered, kept or not. */
  named: string[];
  /** Both passes gave it. */
  agreed: boolean;
};

export const overlap = (a: string, b: string): boolean => a !== '' && b !== '' && (a.includes(b) || b.includes(a));

/** The user's own spelling of a quote, which a model may have given in another case or with other spaces. */
function verbatim(quote: string, text: string): string | undefined {
  const words = oneLine(quote).split(' ').map(literal);
  return quote.trim() && quote.length <= MAX_QUOTE ? new RegExp(words.join('\\s+'), 'i').exec(text)?.[0] : undefined;
}

const tidy = (traces: readonly string[]): string[] =>
  [...new Set(traces.map((trace) => trace.trim()))].filter(({ length }) => length > 1 && length <= 80).slice(0, MAX_TRACES);

/** An operation counts only where its quote is really in the user's words. */
function grounded(operations: readonly Operation[], text: string, ground: Said): Reading[] {
  return operations.slice(0, MAX_OPERATIONS).flatMap((operation) => {
    const quote = operation.op === 'describe' ? '' : verbatim(operation.quote, text);
    const [traces, named] = [tidy(operation.traces), tidy(operation.checks.flatMap(({ value }) => value.split(',')))];
    return quote === undefined ? [] : [{ ...operation, quote, traces, named, checks: groundedChecks(operation.checks, ground), agreed: false }];
  });
}

const isSame = (a: Reading, b: Reading): boolean =>
  a.op === b.op && (a.op === 'add' ? overlap(a.quote, b.quote) && (a.role === 'goal') === (b.role === 'goal') : a.anchor === b.anchor);

/** Where the two differ, the reading that blocks less. */
function joined(a: Reading, b: Reading): Reading {
  const theirs = new Set(b.checks.map((check) => JSON.stringify(check)));
  const either = <Value>(field: 'role' | 'lasts', value: Value): Value | undefined => (a[field] === value || b[field] === value ? value : undefined);
  return {
    ...a,
    agreed: true,
    quote: b.quote.length > a.quote.length ? b.quote : a.quote,
    role: either('role', 'preference' as const) ?? a.role,
    lasts: a.lasts === b.lasts ? a.lasts : either('lasts', 'until-told' as const) ?? either('lasts', 'task' as const) ?? 'session',
    checks: a.checks.filter((check) => theirs.has(JSON.stringify(check))),
    traces: tidy([...a.traces, ...b.traces]),
    named: tidy([...a.named, ...b.named]),
    broad: a.broad && b.broad,
  };
}

export function compare(passes: readonly [Operation[], Operation[]], text: string, ground: Said): Reading[] {
  const [first, second] = passes.map((pass) => grounded(pass, text, ground)) as [Reading[], Reading[]];
  const paired = first.map((one) => {
    const other = second.find((each) => isSame(one, each));
    return other ? joined(one, other) : one;
  });
  return [...paired, ...second.filter((other) => !first.some((one) => isSame(one, other)))];
}
