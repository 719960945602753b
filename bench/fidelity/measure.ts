// Anchor fidelity on real prompts: npx tsx bench/fidelity/measure.ts [--half develop|report] [--draw N] [--list] REPOSITORY...
// Each prompt is read in a session of its own, with the agent's previous message, in an empty project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { type Anchor, isEnforced, isRule } from '../../src/intent/anchor';
import { hear } from '../../src/intent/hearing';
import { Memory } from '../../src/intent/memory';
import { Home } from '../../src/platform/home';
import { Store } from '../../src/store/store';
import labels from './labels.json';
import otherLabels from './other-labels.json';
import { type Prompt, samplePrompts } from './prompts';

interface Label {
  start: number;
  end: number;
  unclear?: boolean;
}

const LABELS: Record<string, Label[] | undefined> = { ...otherLabels.prompts, ...labels.prompts };

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string', default: 'develop' }, draw: { type: 'string', default: '1' }, list: { type: 'boolean' } },
});
const counts = { prompts: 0, rules: 0, captured: 0, enforced: 0, enforcedOnRule: 0, enforcedOnUnclear: 0, steering: 0, steeringOnRule: 0 };

function overlaps(text: string, { quote }: Anchor, { start, end }: Label): boolean {
  const at = text.indexOf(quote, Math.max(0, start - quote.length + 1));
  return at >= 0 && at < end;
}

function measure(memory: Memory, { id, text, agentMessage }: Prompt, worktree: string): void {
  const given = LABELS[id];
  if (!given) throw new Error(`Prompt ${id} has no label: these are not the repositories that were labelled.`);
  const session = memory.sessions.put({ id, agent: 'claude', project: id, worktree, startedAt: 0, lastAt: 0, turn: 1, exceptions: [], created: [], noted: [], notes: [] });
  hear(memory, session, { kind: 'prompt', text, question: agentMessage });
  const anchors = memory.all().filter((anchor) => anchor.session === id && anchor.status !== 'inferred' && isRule(anchor));
  const list = (what: string, words: string): void => void (options.list && console.log(`${what} ${id} ${JSON.stringify(words)}`));

  counts.prompts++;
  for (const label of given.filter(({ unclear }) => !unclear)) {
    counts.rules++;
    if (anchors.some((anchor) => overlaps(text, anchor, label))) counts.captured++;
    else list('missed  ', text.slice(label.start, label.end));
  }
  for (const anchor of anchors) {
    const hits = given.filter((label) => overlaps(text, anchor, label));
    const kind = isEnforced(anchor) ? 'enforced' : 'steering';
    counts[kind]++;
    if (hits.length > 0) counts[`${kind}OnRule`]++;
    if (kind === 'enforced' && hits.length > 0 && hits.every(({ unclear }) => unclear)) counts.enforcedOnUnclear++;
    if (kind === 'enforced') list(hits.length > 0 ? 'right   ' : 'WRONG   ', `${anchor.statement} => ${JSON.stringify(anchor.checks).replaceAll('"', '')}`);
    else if (hits.length === 0) list('no rule ', anchor.statement);
  }
  for (const anchor of memory.all()) memory.delete(anchor.id);
}

async function main(): Promise<void> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-fidelity-'));
  try {
    const prompts = samplePrompts(repositories, Number(options.draw)).filter(({ half }) => half === options.half);
    process.env.HOME = scratch;
    const memory = new Memory(await Store.open(new Home(path.join(scratch, 'home')), console.error));
    for (const prompt of prompts) measure(memory, prompt, scratch);
    console.log(counts);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

void main();
