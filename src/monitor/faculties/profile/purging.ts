// Erasing finds the very words. A purge must also find them in other capitals, as an agent repeats them, and among an anchor's topics.
import { setImmediate as breathe } from 'node:timers/promises';
import { mapText } from '../../../store/redact';
import { eraseWords } from '../../erasing';
import type { Monitor } from '../../monitor';

/** Fewer characters than this, such as "too long", may be part of anything. */
export const DISTINCTIVE = 16;

/** Letter by letter, so that a place in it is the same place in the text. */
const lowered = (text: string): string => text.replace(/\p{Lu}/gu, (letter) => (letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter));

export async function purgeWords(monitor: Monitor, id: string, texts: readonly string[], phrases?: readonly string[]): Promise<string> {
  const { memory, store } = monitor;
  const sought = [...new Set(texts.filter(({ length }) => length >= DISTINCTIVE).map(lowered))];
  const spellings = new Set(texts);
  const collect = (text: string): string => {
    const lower = lowered(text);
    for (const words of sought) {
      for (let at = lower.indexOf(words); at >= 0; at = lower.indexOf(words, at + words.length)) spellings.add(text.slice(at, at + words.length));
    }
    return text;
  };
  for await (const events of store.eventsAfter(0)) {
    for (const { data } of events) mapText(data, collect);
    await breathe();
  }
  mapText([memory.all(), memory.sessions.all(), monitor.precedents.all()], collect);
  for (const anchor of memory.all()) {
    const held = sought.filter((words) => lowered(anchor.quote).includes(words));
    if (held.length > 0) memory.update(anchor, { topics: anchor.topics.filter((topic) => !held.some((words) => words.includes(topic))) });
  }
  return eraseWords(monitor, id, [...spellings], phrases);
}
