// What the user does to the profile by hand, from the chat, the command line or the panel.
import { randomUUID } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import * as z from 'zod';
import { isActive } from '../../../intent/anchor';
import { clip, oneLine } from '../../../platform/text';
import { SavedWords } from '../../../protocol';
import { redact } from '../../../store/redact';
import { type Choice, clash, idFrom, type Item } from '../../../taste/profile/items';
import { agree, Label, statementOf, type Wish } from '../../../taste/profile/labels';
import { observationsIn } from '../../../taste/profile/observations';
import { DISTINCTIVE } from '../../../store/scrub';
import { purgeWords } from '../../erasing';
import type { Monitor } from '../../monitor';
import type { Ledger } from './ledger';

const MAX_SAVED = 100;
const Logged = z.object({ text: z.string().optional(), answers: z.array(z.object({ answer: z.string() })).optional() });

const quoted = (text: string): string => `"${clip(text, 80)}"`;

function wordsOf(text: string): Pick<Choice, 'wishes'> & { words: string } {
  const { data, error } = SavedWords.safeParse(oneLine(text));
  if (error) throw new Error(error.issues[0]?.message);
  const words = clip(redact(data), 500);
  return { words, wishes: observationsIn(words).map(({ label, context, named }) => ({ label, context: named ? context : undefined })) };
}

export class Editor {
  /** The choices as they were. It can be undone while it is the project's latest step, which it is while no anchor has changed since. */
  private last?: { done: string; project: string; before: Map<string, Choice | undefined>; after: unknown };

  constructor(private readonly monitor: Monitor, private readonly ledger: Ledger) {}

  remember(text: string, project: string): string {
    const saved = wordsOf(text);
    const standing = this.ledger.items().filter(({ savedAt }) => savedAt);
    const same = standing.find(({ statement }) => statement.toLowerCase() === saved.words.toLowerCase());
    if (!same && standing.length >= MAX_SAVED) throw new Error(`The profile holds at most ${MAX_SAVED} saved items. Forget one first.`);
    let id = same?.id;
    while (!id || (!same && this.ledger.choices.get(id))) id = idFrom(randomUUID());
    return this.save({ id, ...saved, pinned: same?.pinned }, project, `Remembered ${quoted(saved.words)} as a profile item (${id}).`);
  }

  correct(id: string, text: string, project: string): string {
    const { statement, pinned } = this.item(id);
    const saved = wordsOf(text);
    return this.save({ id, ...saved, pinned }, project, `Changed the profile item ${id} from ${quoted(statement)} to ${quoted(saved.words)}.`);
  }

  pin(id: string, pinned: boolean, project: string): string {
    const item = this.item(id);
    const choice = { ...this.choiceOf(item), pinned };
    return pinned ? this.save(choice, project, `Pinned ${quoted(item.statement)}.`) : this.write([choice], project, `Unpinned ${quoted(item.statement)}.`);
  }

  /** Saved words stay in the record, so that a purge can still find them. */
  forget(id: string, project: string): string {
    const item = this.item(id);
    // A wish that was stated as lasting is also a distill, which agents are still told.
    const twins = this.monitor.memory.distills(project).filter((anchor) => isActive(anchor) && !anchor.source.file
      && observationsIn(anchor.quote).some((each) => item.wishes.some((wish) => agree(wish, each))));
    const still = twins.map((anchor) => ` Your rule ${quoted(anchor.statement)} holds until "Double: forget ${anchor.id}".`).join('');
    return this.write([{ ...this.choiceOf(item), forgotten: true }], project, `Forgot ${quoted(item.statement)}. It will not be learned again.`) + still;
  }

  /** What remains is its id and labels, which keep it from being learned again. */
  async purge(id: string): Promise<string> {
    const { ledger, monitor } = this;
    const { words, former = [], wishes } = ledger.choices.get(id) ?? this.choiceOf(this.item(id));
    const said = await this.sentencesFor(wishes);
    const canonical = wishes.flatMap((wish) => [statementOf(wish), statementOf({ label: wish.label })]);
    const texts = [...new Set([words ?? [], former, canonical, said].flat())];
    ledger.choices.put({ id, wishes, forgotten: true, at: Date.now() });
    for (const each of ledger.evidence.all()) if (wishes.some((wish) => agree(wish, each))) ledger.evidence.delete(each.id);
    return purgeWords(monitor, id, texts.filter(({ length }) => length >= DISTINCTIVE), texts.filter(({ length }) => length < DISTINCTIVE));
  }

  /** For words that were purged as something else's. */
  erase(holds: (record: unknown) => boolean): void {
    const { choices } = this.ledger;
    for (const choice of choices.all()) {
      const former = choice.former?.filter((words) => !holds(words));
      if (choice.words && holds(choice.words)) choices.put({ id: choice.id, wishes: choice.wishes, former, forgotten: true, at: Date.now() });
      else if (former?.length !== choice.former?.length) choices.put({ ...choice, former });
    }
    this.last = undefined;
  }

  /** `undefined` if the latest step was not the profile's. */
  undo(project: string): string | undefined {
    const { last, ledger: { choices } } = this;
    if (last?.project !== project || last.after !== this.monitor.memory.lastStep(project)) return undefined;
    for (const [id, choice] of last.before) {
      if (choice) choices.put({ ...choice, at: Date.now() });
      else choices.delete(id);
    }
    this.last = undefined;
    return `Undid: ${last.done}`;
  }

  private item(id: string): Item {
    const item = this.ledger.items().find((each) => each.id === id);
    if (!item) throw new Error(`There is no profile item ${clip(id, 40)}.`);
    return item;
  }

  private choiceOf({ id, wishes }: Item): Omit<Choice, 'at'> {
    return { ...this.ledger.choices.get(id), id, wishes };
  }

  /** The newer choice ends an older one that it contradicts. */
  private save(choice: Omit<Choice, 'at'>, project: string, done: string): string {
    const { words, former = [] } = this.ledger.choices.get(choice.id) ?? {};
    const ended = this.ledger.items().filter((item) => item.id !== choice.id && (item.savedAt ?? item.pinned) && clash(item, choice));
    const replaces = ended.length > 0 ? ` It replaces ${ended.map(({ statement }) => quoted(statement)).join(' and ')}.` : '';
    const waits = this.ledger.switches.applied ? '' : ' Agents are told of the profile only after "codedouble profile apply on".';
    return this.write([
      { ...choice, former: [...former, ...(words && words !== choice.words ? [words] : [])].slice(-10) },
      // With no wishes, it bars nothing from being learned.
      ...ended.map((item) => ({ ...this.choiceOf(item), ...(item.savedAt ? { wishes: [], forgotten: true } : { pinned: false }) })),
    ], project, `${done}${replaces}`) + waits;
  }

  private write(changed: readonly Omit<Choice, 'at'>[], project: string, done: string): string {
    const { choices } = this.ledger;
    this.last = { done, project, before: new Map(changed.map(({ id }) => [id, choices.get(id)])), after: this.monitor.memory.lastStep(project) };
    for (const choice of changed) choices.put({ ...choice, at: Date.now() });
    return done;
  }

  /** The profile keeps no sentences, so those that spoke for a wish are found by reading the event log and the anchors again. */
  private async sentencesFor(wishes: readonly Wish[]): Promise<string[]> {
    const { store, memory } = this.monitor;
    const found: string[] = [];
    const approved = this.ledger.evidence.all().some((each) => each.kind === 'approval' && wishes.some((wish) => agree(wish, each)));
    // The answers that were reacted to are no longer known.
    const lasts = [{ features: [] }, ...(approved ? [{ features: Label.options }] : [])];
    const read = async (text: string): Promise<void> => {
      const spoke = lasts.flatMap((last) => observationsIn(text, last)).filter((each) => wishes.some((wish) => agree(wish, each)));
      for (const { sentence } of spoke) found.push(sentence, sentence.replace(/[.!?。！？]+$/, ''));
      await breathe();
    };
    if (wishes.length === 0) return found;
    for await (const events of store.eventsAfter(0)) {
      for (const { data } of events.filter(({ kind }) => kind === 'prompt' || kind === 'answers')) {
        const { text, answers = [] } = Logged.safeParse(data).data ?? {};
        for (const said of text === undefined ? answers.map(({ answer }) => answer) : [text]) await read(said);
      }
    }
    for (const { quote } of memory.all().filter(({ checks, source }) => checks.length === 0 && !source.file)) await read(quote);
    return found;
  }
}
