// What every purge ends in.
import type { Anchor } from '../intent/anchor';
import { mapText } from '../store/redact';
import { DISTINCTIVE, ERASED, scrubber, someText } from '../store/scrub';
import type { Monitor } from './monitor';

type Scrub = (text: string) => string;

const withQuote = <T extends { quote: string }>(record: T, scrub: Scrub): T => ({ ...record, quote: scrub(record.quote) });

/** An anchor that holds the words among others stays in force. */
function scrubbed({ quote, statement, sentence, alternative, evidence, exceptions, topics }: Anchor, scrub: Scrub, texts: readonly string[]): Partial<Anchor> {
  const held = texts.filter((words) => words.length >= DISTINCTIVE && scrubber([words])(quote) !== quote).map((words) => words.toLowerCase());
  return {
    ...mapText({ quote, statement, sentence, alternative, evidence }, scrub),
    exceptions: exceptions.map((exception) => withQuote(exception, scrub)),
    topics: topics.filter((topic) => !held.some((words) => words.includes(topic))),
  };
}

function eraseRecords(monitor: Monitor, texts: readonly string[], phrases: readonly string[]): void {
  const { memory, sendBacks, precedents } = monitor;
  const withoutTexts = scrubber(texts);
  const scrub: Scrub = (text) => (phrases.includes(text) ? ERASED : withoutTexts(text));
  const holds = (record: unknown): boolean => someText(record, (text) => scrub(text) !== text);
  for (const anchor of memory.all().filter(holds)) {
    if (anchor.quote !== ERASED && scrub(anchor.quote).trim() === ERASED) memory.delete(anchor.id);
    else memory.update(anchor, scrubbed(anchor, scrub, texts));
  }
  for (const { id } of memory.sessions.all().filter(holds)) {
    memory.updateSession(id, ({ agentMessage, exceptions, notes }) =>
      ({ ...mapText({ agentMessage, notes }, scrub), exceptions: exceptions.map((exception) => withQuote(exception, scrub)) }));
  }
  for (const { id } of sendBacks.all().filter(holds)) sendBacks.delete(id);
  for (const { id } of precedents.all().filter(holds)) precedents.delete(id);
  monitor.faculties.erase(holds);
  memory.dropUndo();
  monitor.forgetWords();
}

/**
 * Takes `texts` out of every record and event. `phrases` are too common to be hunted inside other records, so they go from the event log,
 * and from a record only where they are a whole field.
 */
export async function purgeWords(monitor: Monitor, id: string, texts: readonly string[], phrases: readonly string[] = []): Promise<string> {
  const scrub = scrubber([...texts, ...phrases]);
  // The events go first. Should that fail, the anchor is still there to be purged again.
  await monitor.store.rewriteEvents((data) => (someText(data, (text) => scrub(text) !== text) ? mapText(data, scrub) : data));
  eraseRecords(monitor, texts, phrases);
  await monitor.store.erase();
  return `Purged ${id}. Its words are in no file of CodeDouble's.`;
}

/** Deletes an anchor with its history and copies, and its words from every record and event. */
export async function purgeAnchor(monitor: Monitor, anchor: Anchor): Promise<string> {
  if (anchor.source.file) throw new Error(`That anchor is line ${anchor.source.line} of ${anchor.source.file}. Delete it there.`);
  const texts = new Set([anchor.statement, anchor.quote]);
  const predecessor = ({ supersedes }: Anchor): Anchor | undefined => monitor.memory.get(supersedes ?? '');
  for (let old = predecessor(anchor); old && anchor.source.kind === 'editor' && !texts.has(old.quote); old = predecessor(old)) texts.add(old.quote);
  return purgeWords(monitor, anchor.id, [...texts]);
}
