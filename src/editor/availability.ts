import type { AnchorView, PanelState } from '../protocol';
import { isUnderWay } from '../wording/evaluator';
import { OFFERS } from '../wording/offers';

/** Which commands make sense now. Those that are not named always do. */
export function availabilityOf({ snapshot, down, folder, folders }: PanelState) {
  const now = down ? undefined : snapshot;
  const changeable = now && !now.offBy;
  const here = changeable && folder !== undefined;
  const anchors = changeable ? [...now.anchors, ...now.memory] : [];
  const offered = (offer: (anchor: AnchorView) => boolean): boolean => anchors.some(offer);
  const habits = here && now.taste?.proposals.length;
  const evaluating = now?.evaluator && isUnderWay(now.evaluator);
  return {
    add: changeable,
    edit: offered(OFFERS.edit),
    remove: offered(OFFERS.remove),
    pin: offered(OFFERS.pin),
    unpin: offered(OFFERS.unpin),
    promote: offered(OFFERS.promote),
    demote: offered(OFFERS.demote),
    confirm: offered(OFFERS.confirm),
    undo: changeable && now.undo,
    confirmHabit: habits,
    dismissHabit: habits,
    handoff: here,
    importHistory: here,
    learnHistory: here,
    bootstrap: here,
    evaluate: here && now.mode !== 'off' && !evaluating,
    stopEvaluation: evaluating,
    pickSession: folder !== undefined && now && now.sessions.length > 1,
    pickFolder: folders > 1,
    disconnect: snapshot?.agents.some(({ installed }) => installed) ?? true,
    toggleMode: snapshot && snapshot.mode !== 'off',
    toggleFolder: snapshot && folder !== undefined,
  };
}
