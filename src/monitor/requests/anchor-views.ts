import {
  type Anchor, isEnforced, isForming, isInPassing, isJudged, isProposal, isRule, mayBlock, standingOf, statusOf, whySteering,
} from '../../intent/anchor';
import type { Session, Standpoint } from '../../intent/session';
import type { AnchorView } from '../../protocol';
import { isInFullView } from '../cascade/doubts';
import { blocks, isJudging, whyInQuestion } from '../cascade/trust';
import { whyInactive } from '../inactive';
import type { Monitor } from '../monitor';
import { precisionOf, type SendBack } from '../send-backs';

const HISTORY = 10;

/** Anchors as they stand in one session just now. */
export class AnchorViews {
  readonly inactive?: string;
  private readonly session?: Session;
  private readonly judging: boolean;

  constructor(private readonly monitor: Monitor, { id = '', worktree }: Standpoint) {
    this.session = monitor.memory.sessions.get(id);
    this.inactive = whyInactive(monitor.home, worktree, this.session?.paused);
    this.judging = isJudging(monitor);
  }

  of(anchor: Anchor, sendBacks: readonly SendBack[] = []): AnchorView {
    const { id, role, statement, quote, scope, lifetime, source, pinned = false, exceptions, evidence, lastConfirmed } = anchor;
    return {
      id, role, statement, quote, lifetime, source, pinned, evidence, lastConfirmed,
      inactive: this.inactive,
      inPassing: isInPassing(anchor),
      standing: standingOf(anchor),
      scope: isProposal(anchor) ? 'project' : scope,
      status: statusOf(anchor),
      exceptions: [...new Set(exceptions.map((exception) => exception.quote))].filter((each) => each !== quote),
      history: this.historyOf(anchor),
      precision: precisionOf(sendBacks),
      ...this.forceOf(anchor),
    };
  }

  /** What the gate and the cascade would make of it. */
  private forceOf(anchor: Anchor): Pick<AnchorView, 'enforced' | 'judged' | 'whySteering'> {
    const { monitor, session } = this;
    const [checked, weighed] = [isEnforced(anchor), this.judging && isJudged(anchor) && mayBlock(anchor)];
    const enforced = blocks(monitor, session, anchor);
    const judged = weighed && (!session || isInFullView(monitor, session, anchor));
    if (checked ? !enforced : weighed && !judged && isRule(anchor)) return { enforced, judged, whySteering: whyInQuestion(monitor) };
    const needsReason = !checked && (anchor.checks.length > 0 || isProposal(anchor) || isForming(anchor) || isInPassing(anchor));
    return { enforced, judged, whySteering: needsReason ? whySteering({ ...anchor, status: statusOf(anchor) }) : undefined };
  }

  private historyOf(anchor: Anchor): string[] {
    const predecessor = ({ supersedes = '' }: Anchor): Anchor | undefined => this.monitor.memory.get(supersedes);
    const history = [];
    for (let old = predecessor(anchor); old && history.length < HISTORY; old = predecessor(old)) history.push(old.statement);
    return history;
  }
}
