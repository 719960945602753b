// Advises asking about an open unknown, once. What is costly in an act or a file is taste's estimate.
import type { Effect } from '../../../gate/effect';
import { filesOf } from '../../../gate/effects/changes';
import type { Anchor } from '../../../intent/anchor';
import { adviceOn, costOfWords, touches } from '../../../intent/forming/advice';
import type { Exchange } from '../../../intent/forming/exchange';
import { openIn } from '../../../intent/forming/records';
import { Wording } from '../../../intent/forming/wording';
import type { Memory } from '../../../intent/memory';
import { asksForWork, pathsIn, type Statement } from '../../../intent/reader/statement';
import type { Session } from '../../../intent/session';
import { costOfDeeds, costOfFile, deedsOf, isWork } from '../../../taste/assumption';

const MAX_WEIGHED = 20;

interface Work {
  wording: Wording;
  cost?: string;
}

const costOfPath = (path: string): string | undefined => costOfFile({ op: 'change', path, losesWork: false, dependents: 0 });
const spaced = (name: string): Wording => Wording.of(name.replace(/[^\p{L}\d]+/gu, ' '));

function workIn({ extended, wants }: Statement): Work {
  const wording = Wording.of(extended);
  const onFiles = wording.has('slight') ? undefined : pathsIn(wants?.checks).map(costOfPath).find(Boolean);
  return { wording, cost: costOfWords(wording) ?? onFiles };
}

const unadvised = (memory: Memory, { project }: Session): Anchor[] =>
  openIn(memory, project).filter(({ role, advised }) => role === 'unknown' && !advised).slice(0, MAX_WEIGHED);

function advise(memory: Memory, { id, turn }: Session, unknowns: readonly Anchor[], work: readonly Work[], together: readonly Anchor[] = []): string | undefined {
  for (const { wording, cost } of work) {
    const touched = cost ? unknowns.filter((each) => touches(each, wording, together.some((voiced) => voiced.id === each.id))) : [];
    // One question is the limit, so the others are not raised at the next step either.
    for (const each of touched) memory.update(each, { advised: { session: id, turn } });
    if (cost && touched[0]) return adviceOn(touched[0], cost);
  }
  return undefined;
}

/** `voiced` came with this very request. */
export function adviseOnRequest(memory: Memory, session: Session, exchange: Exchange, voiced: readonly Anchor[]): string | undefined {
  const unknowns = unadvised(memory, session).filter((each) => touches(each, exchange.wording, voiced.some(({ id }) => id === each.id)));
  const requests = unknowns.length > 0 ? exchange.statements.filter((each) => !each.hearsay && (asksForWork(each) || each.imperative)) : [];
  return advise(memory, session, unknowns, requests.slice(0, MAX_WEIGHED).map(workIn), voiced);
}

export function adviseOnAction(memory: Memory, session: Session, effects: readonly Effect[]): string | undefined {
  const unknowns = effects.length > 0 ? unadvised(memory, session) : [];
  if (unknowns.length === 0) return undefined;
  const files = filesOf(effects).filter(isWork).slice(0, MAX_WEIGHED).map(({ path }) => ({ name: path, cost: costOfPath(path) }));
  const deeds = deedsOf(effects).map((deed) => ({ name: deed.slice(deed.indexOf(':')), cost: costOfDeeds([deed]) }));
  return advise(memory, session, unknowns, [...files, ...deeds].filter(({ cost }) => cost).map(({ name, cost }) => ({ cost, wording: spaced(name) })));
}
