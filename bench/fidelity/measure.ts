// Anchor fidelity on real prompts: npx tsx bench/fidelity/measure.ts [--set develop|report] [--list] PROMPTS [REPOSITORY...]
// Each prompt is read in a session of its own, with the agent's previous message, in an empty project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { isEnforced, isInPassing, isRule } from '../../src/intent/anchor';
import { hear } from '../../src/intent/hearing';
import { Memory } from '../../src/intent/memory';
import { Home } from '../../src/platform/home';
import { Store } from '../../src/store/store';
import { type Labelled, labelled, overlap } from './labelled';

const { values: options, positionals: [file = '', ...repositories] } = parseArgs({
  allowPositionals: true,
  options: { set: { type: 'string', default: 'develop' }, list: { type: 'boolean' } },
});
const counts = { prompts: 0, rules: 0 };
const captured = { asRule: 0, inPassing: 0, inGoalOrTodo: 0 };
const kinds = { enforced: { all: 0, right: 0 }, steering: { all: 0, right: 0 }, inPassing: { all: 0, right: 0 } };

function measure(memory: Memory, { id, text, agentMessage, spans }: Labelled, worktree: string): void {
  const session = memory.sessions.put({ id, agent: 'claude', project: id, worktree, startedAt: 0, lastAt: 0, turn: 1, exceptions: [], created: [], noted: [], notes: [] });
  hear(memory, session, { kind: 'prompt', text, question: agentMessage });
  // An inferred distill only repeats one of the session's anchors.
  const anchors = memory.all().filter((anchor) => isRule(anchor) && anchor.origin === undefined);
  const list = (what: string, words: string): void => void (options.list && console.log(`${what} ${id} ${JSON.stringify(words)}`));

  counts.prompts++;
  for (const span of spans.filter(({ unclear }) => !unclear)) {
    const holding = anchors.filter(({ quote }) => overlap(text, quote, span) > 0);
    counts.rules++;
    if (holding.length > 0) captured[holding.every(isInPassing) ? 'inPassing' : 'asRule']++;
    // A task often ends where a rule begins, so it must hold the whole rule.
    else if (memory.all().some(({ quote }) => quote.includes(text.slice(span.start, span.end).replace(/\W+$/, '')))) captured.inGoalOrTodo++;
    else list('missed', text.slice(span.start, span.end));
  }
  for (const anchor of anchors) {
    const kind = isEnforced(anchor) ? 'enforced' : isInPassing(anchor) ? 'inPassing' : 'steering';
    kinds[kind].all++;
    if (spans.some((span) => overlap(text, anchor.quote, span) > 0)) kinds[kind].right++;
    else list(`wrongly ${kind}`, `${anchor.statement} ${anchor.checks.map((check) => Object.values(check).join(' ')).join('; ')}`);
  }
  for (const anchor of memory.all()) memory.delete(anchor.id);
}

async function main(): Promise<void> {
  const prompts = labelled(file, options.set).filter(({ repository }) => repositories.length === 0 || repositories.includes(repository));
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-fidelity-'));
  try {
    process.env.HOME = scratch;
    const memory = new Memory(await Store.open(new Home(path.join(scratch, 'home')), console.error));
    for (const prompt of prompts) measure(memory, prompt, scratch);
    console.log({ ...counts, captured, ...kinds });
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

void main();
