// What every purge ends in.
import path from 'node:path';
import { type Anchor, isActive, isInPassing, isRule } from '../intent/anchor';
import { count } from '../platform/text';
import { mapText } from '../store/redact';
import { DISTINCTIVE, ERASED, scrubber, someText } from '../store/scrub';
import type { Monitor } from './monitor';

type Scrub = (text: string) => string;
type Spares = (anchor: Anchor) => boolean;

const MAX_NAMED = 10;

/** The anchors that held the words. */
interface Holders {
  spared: Anchor[];
  deleted: Anchor[];
  reworded: Anchor[];
}

/** What the user decided for another project, or for all, is not this project's to end. What was inferred for all is only a copy. */
function holdsBeyond(here: string | undefined, anchor: Anchor): boolean {
  if (anchor.source.file) return anchor.project !== here;
  if (!isRule(anchor) || !isActive(anchor) || isInPassing(anchor) || anchor.borrowed) return false;
  return anchor.scope === 'global' ? anchor.status !== 'inferred' : anchor.project !== here;
}

/** By id and place alone, as their words are the purged ones. */
function listed(anchors: readonly Anchor[]): string {
  const names = anchors.slice(0, MAX_NAMED).map(({ id, scope, project = '' }) => `${id} in ${scope === 'global' ? 'all projects' : path.basename(project)}`);
  return [...names, ...anchors.length > MAX_NAMED ? [`${anchors.length - MAX_NAMED} more`] : []].join(', ');
}

function answerFor(id: string, { spared, deleted, reworded }: Holders, items: readonly string[]): string {
  const also = (did: string, anchors: readonly Anchor[]): string | false => {
    const isCopy = ({ status, origin, scope }: Anchor): boolean => status === 'inferred' && (origin === id || scope === 'global');
    const others = anchors.filter((each) => each.id !== id && isActive(each) && !isCopy(each));
    return others.length > 0 && `It also ${did} ${listed(others)}.`;
  };
  return [
    `Purged ${id}.`,
    also('deleted', deleted),
    also('took the words out of', reworded),
    items.length > 0 && `It also ended ${items.join(', ')} in the working profile.`,
    spared.length === 0 ? "Its words are in no file of CodeDouble's."
      : `Its words remain in ${count(spared.length, 'rule')} beyond this project, left unchanged: ${listed(spared)}. `
        + 'To erase one of those too, say "Double: purge ID everywhere".',
  ].filter(Boolean).join(' ');
}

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

function eraseRecords(monitor: Monitor, texts: readonly string[], phrases: readonly string[], spares: Spares): Holders {
  const { memory, sendBacks, precedents } = monitor;
  const withoutTexts = scrubber(texts);
  const scrub: Scrub = (text) => (phrases.includes(text) ? ERASED : withoutTexts(text));
  const holds = (record: unknown): boolean => someText(record, (text) => scrub(text) !== text);
  const holders: Holders = { spared: [], deleted: [], reworded: [] };
  for (const anchor of memory.all().filter(holds)) {
    const isWhole = anchor.quote !== ERASED && scrub(anchor.quote).trim() === ERASED;
    holders[spares(anchor) ? 'spared' : isWhole ? 'deleted' : 'reworded'].push(anchor);
  }
  for (const { id } of holders.deleted) memory.delete(id);
  for (const anchor of holders.reworded) memory.update(anchor, scrubbed(anchor, scrub, texts));
  for (const { id } of memory.sessions.all().filter(holds)) {
    memory.updateSession(id, ({ agentMessage, exceptions, notes }) =>
      ({ ...mapText({ agentMessage, notes }, scrub), exceptions: exceptions.map((exception) => withQuote(exception, scrub)) }));
  }
  for (const { id } of sendBacks.all().filter(holds)) sendBacks.delete(id);
  for (const { id } of precedents.all().filter(holds)) precedents.delete(id);
  monitor.faculties.erase(holds);
  memory.dropUndo();
  monitor.forgetWords();
  // One that only shared a sentence with the words says what it said before.
  return { ...holders, reworded: holders.reworded.filter(({ statement }) => holds(statement)) };
}

/**
 * Takes `texts` out of every event, and every record but the anchors that it `spares`. `phrases` are too common to be hunted inside other records,
 * so they go from the event log, and from a record only where they are a whole field.
 */
export async function purgeWords(
  monitor: Monitor, id: string, texts: readonly string[], phrases: readonly string[], spares: Spares = () => false,
): Promise<string> {
  const scrub = scrubber([...texts, ...phrases]);
  // The events go first. Should that fail, the anchor is still there to be purged again.
  await monitor.store.rewriteEvents((data) => (someText(data, (text) => scrub(text) !== text) ? mapText(data, scrub) : data));
  const saved = (): string[] => monitor.faculties.profile.ledger.items().filter(({ savedAt }) => savedAt).map((item) => item.id);
  const before = saved();
  const holders = eraseRecords(monitor, texts, phrases, spares);
  const left = new Set(saved());
  await monitor.store.erase();
  return answerFor(id, holders, before.filter((item) => !left.has(item)));
}

/** Deletes an anchor with its history and copies, and its words from every record and event. Rules beyond the project stay, unless it is `everywhere`. */
export async function purgeAnchor(monitor: Monitor, anchor: Anchor, reach: { project?: string } | 'everywhere'): Promise<string> {
  const inFile = anchor.source.file && `That anchor is line ${anchor.source.line} of ${anchor.source.file}. Delete it there.`;
  if (inFile && reach !== 'everywhere') throw new Error(inFile);
  const texts = new Set([anchor.statement, anchor.quote]);
  const predecessor = ({ supersedes }: Anchor): Anchor | undefined => monitor.memory.get(supersedes ?? '');
  for (let old = predecessor(anchor); old && anchor.source.kind === 'editor' && !texts.has(old.quote); old = predecessor(old)) texts.add(old.quote);
  const spares: Spares = (other) => reach !== 'everywhere' && other.id !== anchor.id && holdsBeyond(reach.project, other);
  return [await purgeWords(monitor, anchor.id, [...texts], [], spares), inFile].filter(Boolean).join(' ');
}
