// Asking about one case. A verdict needs two passes that name the same anchor and quote a line that is really in the change.
import type { Session } from '../../intent/session';
import type { ModelRole, Question } from '../../models/model';
import { digest, oneLine } from '../../platform/text';
import { mapText, redactAndClip } from '../../store/redact';
import type { Violation } from '../events/wording';
import type { Monitor } from '../monitor';
import { isLive } from '../sessions';
import { placeOf } from './change';
import { type Case, type Opinion, questionsOf } from './gates';

/** A model's words reach the agent, so they are one short line. */
const tidy = (text: string, length: number): string => redactAndClip(oneLine(text.slice(0, 2000)), length);

function violationIn({ anchors, change }: Case, opinion: Opinion | undefined): Violation | undefined {
  const rule = opinion?.contradicts ? anchors.find(({ id }) => id === opinion.anchor.trim()) : undefined;
  const place = opinion && placeOf(change, opinion.line);
  if (!opinion || !rule || !place) return undefined;
  const problem = tidy(opinion.problem, 200).replace(/^this (change )?|\.$/gi, '') || 'goes against that';
  return { rule, findings: [{ ...place, problem, redo: tidy(opinion.redo, 300) || 'Do it in a way that keeps to those words.' }] };
}

export class Passes {
  constructor(private readonly monitor: Monitor, private readonly session: Session) {}

  /** One pass of the local model, which only says whom to ask about. */
  async filter(matter: Case): Promise<Violation | undefined> {
    const opinion = await this.ask('local', matter, questionsOf(matter)[0]);
    this.log('local', matter, [opinion]);
    return violationIn(matter, opinion);
  }

  async agree(role: ModelRole, matter: Case): Promise<Violation | undefined> {
    return (await this.both(role, matter)).agreed;
  }

  /** `doubted` is what one pass found, whatever the other did. */
  async both(role: ModelRole, matter: Case): Promise<{ agreed?: Violation; doubted?: Violation }> {
    const opinions = await Promise.all(questionsOf(matter).map((question) => this.ask(role, matter, question)));
    const [first, second] = opinions.map((opinion) => violationIn(matter, opinion));
    const agreed = first && first.rule === second?.rule ? first : undefined;
    this.log(role, matter, opinions, agreed?.rule.id);
    return { agreed, doubted: first ?? second };
  }

  /** A purge takes the anchor, and with it every turn. */
  private isWanted({ anchors, turns }: Case): boolean {
    const { monitor, session } = this;
    return isLive(monitor, session) && anchors.every(({ id, source }) => source.file !== undefined || monitor.memory.get(id) !== undefined)
      && turns.slice(-1).every((turn) => monitor.activity(session).turns.includes(turn));
  }

  /** The same question gets the same answer, at no cost: an agent that tries again is not let through by chance. */
  private ask(role: ModelRole, matter: Case, question: Question<Opinion>): Promise<Opinion | undefined> {
    const { opinions } = this.monitor.activity(this.session);
    const { models } = this.monitor;
    const key = digest(JSON.stringify([models.idOf(role), question.instructions, question.data]));
    const opinion = opinions.get(key)
      ?? models.ask(role, question, () => this.isWanted(matter)).then((answer) => (answer ?? void opinions.delete(key)));
    opinions.set(key, opinion);
    return opinion;
  }

  private log(role: ModelRole, matter: Case, opinions: (Opinion | undefined)[], agreed?: string): void {
    if (opinions.every((opinion) => !opinion) || !this.isWanted(matter)) return;
    const { gate, change } = matter;
    const { id, project } = this.session;
    const data = (): unknown => ({ gate, role, paths: change.paths, agreed, passes: mapText(opinions, (text) => tidy(text, 500)) });
    this.monitor.store.log({ at: Date.now(), session: id, project, kind: 'verdict', data });
  }
}
