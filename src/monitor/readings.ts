// The model reader's place in a session: it reads each turn after the hook has answered, in order.
import { setImmediate as afterReply } from 'node:timers/promises';
import type { Anchor } from '../intent/anchor';
import type { Utterance } from '../intent/hearing';
import { mentionedIn } from '../intent/mentions';
import { compare } from '../intent/model-reader/agreement';
import { apply } from '../intent/model-reader/operations';
import { isUndescribed, type Operation, readingOf } from '../intent/model-reader/question';
import { type Turn, turnOf } from '../intent/model-reader/turn';
import { Repository } from '../intent/reader/repository';
import type { Session } from '../intent/session';
import type { ModelRole } from '../models/model';
import { clip, oneLine } from '../platform/text';
import { mapText, redactAndClip } from '../store/redact';
import { DEADLINE_MS, inBackground, within } from './cascade/patience';
import type { Monitor } from './monitor';

const MAX_TURNS = 6;
const MAX_FILES = 40;

type Passes = [Operation[], Operation[]];

/** Most turns hold no rule, and cost one call. With a local model, those never leave the machine. */
async function passesOver({ models, memory }: Monitor, session: Session, turn: Turn): Promise<{ role: ModelRole; passes: Passes } | undefined> {
  const anchors = memory.inForce(session, []);
  const files = new Repository(session.worktree).paths.filter((path) => !/(^|\/)\./.test(path)).slice(0, MAX_FILES);
  const question = readingOf(turn, anchors, files);
  const ask = async (role: ModelRole): Promise<Operation[] | undefined> => (models.ready(role) ? (await models.ask(role, question))?.operations : undefined);
  const role = models.ready('judge') ? 'judge' : 'local';
  const holdsRule = anchors.some((anchor) => isUndescribed(anchor) && anchor.validFrom >= turn.source.at);
  const screener = models.has('local') ? 'local' : role;
  const screened = holdsRule ? undefined : await ask(screener);
  if (!holdsRule && !screened?.length) return screened && { role, passes: [[], []] };
  const [first, second] = await Promise.all([(screener === role && screened) || ask(role), ask(role)]);
  return first && second && { role, passes: [first, second] };
}

async function readTurn(monitor: Monitor, { id }: Session, turn: Turn): Promise<boolean> {
  const { memory, models, store } = monitor;
  const result = await passesOver(monitor, memory.sessions.get(id) as Session, turn);
  const session = memory.sessions.get(id) as Session;
  // A turn that was purged meanwhile is no longer listed.
  if (!result || session.paused || !monitor.activity(session).turns.includes(turn)) return false;
  const { role, passes } = result;
  if (passes.flat().length === 0) return true;
  store.log({ at: Date.now(), session: id, project: session.project, kind: 'reading', data: () => ({ role, passes: mapText(passes, (text) => redactAndClip(text, 600)) }) });
  const ground = { repository: new Repository(session.worktree), said: `${turn.agent ?? ''}\n${turn.text}`.toLowerCase() };
  const acts = models.use === 'on';
  // What is only observed still needs its traces, which no agent sees.
  const readings = compare(passes, turn.text, ground).filter(({ op }) => acts || op === 'describe');
  const hearing = { memory, session, turn, ground, trusted: acts && models.trusted(role), judge: role === 'judge' };
  memory.undoable(session, () => `What a model read from "${clip(oneLine(turn.text), 60)}".`, () => apply(readings, hearing));
  monitor.commit();
  return true;
}

/** Keeps a turn for the judge, and has it read. One that no model could read is tried again with the next. */
export function readLater(monitor: Monitor, session: Session, utterance: Utterance): void {
  if (!inUse(monitor)) return;
  const source = { kind: utterance.kind, at: Date.now(), turn: session.turn };
  const activity = monitor.activity(session);
  const listed = afterReply().then(() => {
    const turn = turnOf(utterance, source, session.worktree);
    if (turn) activity.turns = [...activity.turns, turn].slice(-MAX_TURNS);
  });
  activity.listing = inBackground(monitor, listed);
  activity.reading = inBackground(monitor, Promise.all([activity.listing, activity.reading]).then(async () => {
    for (const turn of activity.turns.filter(({ unread }) => unread)) {
      if (!(await readTurn(monitor, session, turn))) return;
      turn.unread = false;
    }
  }));
}

export const inUse = ({ models }: Monitor): boolean => models.use !== 'off' && (models.has('local') || models.has('judge'));

/** A model's verdict can be a send-back. */
export const isJudging = ({ models }: Monitor): boolean => models.use === 'on' && (models.trusted('judge') || models.trusted('local'));

/** With no model to read its lifting, a check from the model reader only steers, until the user confirms it. */
export const lacksReader = (monitor: Monitor, { modelRead, status }: Anchor): boolean => modelRead === true && status !== 'confirmed' && !isJudging(monitor);

/** Nor does it block while a turn that may have lifted it is unread. */
export function isInQuestion(monitor: Monitor, session: Session, anchor: Anchor): boolean {
  if (!anchor.modelRead || anchor.status === 'confirmed') return false;
  if (lacksReader(monitor, anchor)) return true;
  const wasSentBack = monitor.sendBacks.of(session.id).some((sendBack) => sendBack.anchor === anchor.id);
  return monitor.activity(session).turns.some(({ unread, source, text, agent = '' }) =>
    unread && source.at > anchor.lastConfirmed && (anchor.lifetime === 'hold' || wasSentBack || mentionedIn(`${text} ${agent}`, [anchor]).length > 0));
}

/** Waits for the reading of a turn that the built-in reader could not account for, or of any turn if `needed`. Returns whether it did. */
export async function awaitReading(monitor: Monitor, session: Session, needed: boolean, deadline: number): Promise<boolean> {
  const activity = monitor.activity(session);
  const turn = activity.turns.findLast(({ unread, puzzling }) => unread && (puzzling || needed));
  if (!turn || !activity.reading) return false;
  // A slow model holds up one action after a prompt, and not each.
  await within(Math.min(deadline, performance.now() + turn.source.at + DEADLINE_MS - Date.now()), [activity.reading]);
  return true;
}
