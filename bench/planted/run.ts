import { answerIn } from '../../src/models/prompt';
import { Review } from '../../src/review/findings/questions';
import { type Answerer, PASSES } from './answerers';
import { type Item, KINDS } from './items';
import { agreed, type Flags, flagsOf, scoreOf } from './score';

const WAYS: Record<string, (a: Flags, b: Flags) => Flags> = { 'one pass (a)': (a) => a, 'one pass (b)': (_, b) => b, 'two agreeing': agreed };

function reviewIn(reply: string): Review | undefined {
  try {
    return answerIn(reply, Review);
  } catch {
    return undefined;
  }
}

/** An answer that cannot be read flags nothing, and is counted. A missing one ends the run, which would otherwise score an outage. */
export async function run(items: readonly Item[], answerer: Answerer) {
  const answered = await Promise.all(items.map(async (item) =>
    ({ item, reviews: await Promise.all(PASSES.map(async (pass) => reviewIn(await answerer(item, pass)))) })));
  const scores = (kind?: string) => Object.fromEntries(Object.entries(WAYS).map(([way, join]) => [way, scoreOf(answered
    .filter(({ item }) => !kind || item.kind === kind)
    .map(({ item, reviews: [a, b] }) => ({ item, flags: join(flagsOf(item, a), flagsOf(item, b)) })))]));
  return {
    all: scores(),
    kinds: Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, scores(kind)])),
    unreadable: answered.flatMap(({ reviews }) => reviews).filter((review) => !review).length,
  };
}
