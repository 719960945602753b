// What every purge ends in.
import type { Monitor } from './monitor';

/**
 * Takes `texts` out of every record and event. `phrases` are too common to be hunted inside other records, so they go from the event log,
 * and from a record only where they are a whole field.
 */
export async function eraseWords(monitor: Monitor, id: string, texts: readonly string[], phrases: readonly string[] = []): Promise<string> {
  const { memory, sendBacks, store } = monitor;
  // A longer text goes first, or one that is part of it would leave the rest behind.
  const all = [...texts, ...phrases].sort((a, b) => b.length - a.length);
  const scrub = (text: string): string => (phrases.includes(text) ? '[erased]' : texts.reduce((rest, erased) => rest.replaceAll(erased, '[erased]'), text));
  const sought = [...texts.map((text) => JSON.stringify(text).slice(1, -1)), ...phrases.map((phrase) => JSON.stringify(phrase))];
  const holds = (record: unknown): boolean => sought.some((text) => JSON.stringify(record).includes(text));
  const scrubbed = <T extends { quote: string }>(record: T): T => ({ ...record, quote: scrub(record.quote) });
  for (const each of memory.all().filter(holds)) {
    if (all.includes(each.quote)) memory.delete(each.id);
    else {
      memory.update(each, {
        ...scrubbed(each),
        statement: scrub(each.statement),
        sentence: scrub(each.sentence),
        alternative: each.alternative && scrub(each.alternative),
        exceptions: each.exceptions.map(scrubbed),
      });
    }
  }
  for (const sendBack of sendBacks.all().filter(holds)) sendBacks.delete(sendBack.id);
  for (const session of memory.sessions.all().filter(holds)) {
    memory.updateSession(session.id, ({ agentMessage, exceptions, notes }) =>
      ({ agentMessage: agentMessage && scrub(agentMessage), exceptions: exceptions.map(scrubbed), notes: notes.map(scrub) }));
  }
  for (const precedent of monitor.precedents.all().filter(holds)) monitor.precedents.delete(precedent.id);
  monitor.faculties.erase(holds);
  memory.dropUndo();
  monitor.forgetWords();
  await store.erase(all);
  return `Purged ${id}. Its words are in no file of CodeDouble's.`;
}
