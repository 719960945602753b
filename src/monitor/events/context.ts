import type { Agent, Delivery, Reply } from '../../agents/agent';
import type { Effect } from '../../gate/effect';
import type { Utterance } from '../../intent/hearing';
import type { Statement } from '../../intent/reader/statement';
import type { Session } from '../../intent/session';
import type { Monitor } from '../monitor';

/** One event in the course of being handled. */
export interface Context {
  monitor: Monitor;
  agent: Agent;
  /** As it was when the event came. */
  session: Session;
  shadow: boolean;
  carries: Delivery['carries'];
}

/** Something that the user said, and what the reader made of it. */
export interface Heard {
  utterance: Utterance;
  statements: readonly Statement[];
}

/** A reply, with what the event log and the faculties need to know. */
export interface Handled extends Reply {
  effects?: Effect[];
  /** Absent for a prompt that was delivered again. */
  heard?: Heard[];
  unrecorded?: boolean;
}
