// How often agents are advised to ask, in real conversations: npx tsx bench/forming/measure.ts [--list] REPOSITORY...
// Each repository's conversations go through one monitor in order, in an empty project. No command is run and no file written.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import * as z from 'zod';
import { isForming } from '../../src/intent/anchor';
import { ADVICE } from '../../src/intent/forming/advice';
import { type Message, NOT_TYPED, PARSERS } from '../../src/intent/forming/logs';
import { handleHook } from '../../src/monitor/events';
import { Monitor } from '../../src/monitor/monitor';
import { Home } from '../../src/platform/home';
import { messagesAt, readLogs } from '../fidelity/prompts';

const TASTE_ASKS = 'ask the user first';

const Calls = z.object({
  cwd: z.string(),
  isSidechain: z.literal(false).optional(),
  message: z.object({ content: z.array(z.object({ name: z.string().optional(), input: z.record(z.string(), z.unknown()).optional() })) }),
});
type Step = Message | { tool_name: string; tool_input: object };

const { values: options, positionals: repositories } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const counts = { conversations: 0, turns: 0, calls: 0, forming: 0, taste: 0, either: 0 };
const roles: Record<string, number> = {};

/** Taste learns from what the agent did. The project has no file to edit, so an edit writes its new text. */
function callsAt(line: string, folder: string): Step[] {
  const entry = line.includes('"tool_use"') && line.endsWith('}') ? Calls.safeParse(JSON.parse(line)).data : undefined;
  return entry?.message.content.flatMap(({ name, input: { command, file_path: file, content, new_string: added } = {} }): Step[] => {
    if (name === 'Bash' && typeof command === 'string') return [{ tool_name: name, tool_input: { command: command.replaceAll(entry.cwd, folder) } }];
    const writes = (name === 'Write' || name === 'Edit') && typeof file === 'string' && file.startsWith(entry.cwd);
    return writes ? [{ tool_name: 'Write', tool_input: { file_path: file.replace(entry.cwd, folder), content: content ?? added } }] : [];
  }) ?? [];
}

const isPrompt = (step: Step): step is Message & { speaker: 'user' } => 'speaker' in step && step.speaker === 'user' && step.text !== '' && !NOT_TYPED.test(step.text);

/** A conversation is saved again as it grows, so only its longest copy counts. */
function conversationsOf(repository: string, folder: string): Step[][] {
  const copies: { at: number; prompts: string; steps: Step[] }[] = [];
  for (const { format, lines } of readLogs(repository)) {
    const parser = PARSERS[format]();
    const calls = (line: string): Step[] => (format === 'Claude Code' ? callsAt(line, folder) : []);
    const steps = [...lines.flatMap((line) => [...messagesAt(parser, line), ...calls(line)]), ...[parser.end?.() ?? []].flat()];
    const prompts = steps.filter(isPrompt);
    if (prompts[0]) copies.push({ at: prompts[0].at ?? 0, prompts: prompts.map(({ text }) => `${text}\0`).join(''), steps });
  }
  copies.sort((a, b) => b.prompts.length - a.prompts.length || b.steps.length - a.steps.length);
  return copies.filter(({ prompts }, at) => copies.findIndex((other) => other.prompts.startsWith(prompts)) === at).sort((a, b) => a.at - b.at).map(({ steps }) => steps);
}

async function replay(monitor: Monitor, cwd: string, steps: readonly Step[]): Promise<void> {
  const session_id = `c${counts.conversations++}`;
  const turns: string[] = [];
  const fire = async (hook_event_name: string, fields: object = {}): Promise<string> => {
    const reply = JSON.stringify(await handleHook(monitor, 'claude', { session_id, cwd, hook_event_name, ...fields })) ?? '';
    await monitor.faculties.observed;
    if (turns.length > 0) turns.push(`${turns.pop()}${reply}`);
    return reply;
  };
  let last_assistant_message = '';
  await fire('SessionStart', { source: 'startup' });
  for (const step of steps) {
    if (isPrompt(step)) {
      if (turns.length > 0) await fire('Stop', { last_assistant_message });
      turns.push((last_assistant_message = ''));
      await fire('UserPromptSubmit', { prompt: step.text, prompt_id: `${session_id} ${turns.length}` });
    } else if ('speaker' in step) last_assistant_message = (step.speaker === 'agent' && step.text) || last_assistant_message;
    else {
      const call = { ...step, tool_use_id: `t${counts.calls++}` };
      if (!(await fire('PreToolUse', call)).includes('"deny"')) await fire('PostToolUse', { ...call, tool_response: { stdout: '', stderr: '' } });
    }
  }
  await fire('Stop', { last_assistant_message });
  await fire('SessionEnd', { reason: 'other' });
  for (const told of turns) {
    const [forming, taste] = [told.includes(ADVICE), told.includes(TASTE_ASKS)];
    counts.turns++;
    counts.forming += Number(forming);
    counts.taste += Number(taste);
    counts.either += Number(forming || taste);
    if (options.list && forming) console.log(`advice  ${told.slice(told.indexOf(ADVICE) + ADVICE.length).slice(0, 400)}`);
  }
}

async function main(): Promise<void> {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-forming-')));
  try {
    for (const [index, repository] of repositories.entries()) {
      const [home, folder] = [new Home(path.join(scratch, `user${index}`, '.codedouble')), path.join(scratch, `app${index}`)];
      fs.mkdirSync(folder);
      const conversations = conversationsOf(repository, folder);
      process.env.HOME = path.dirname(home.folder);
      home.create();
      const monitor = await Monitor.open(home, { pid: process.pid, host: 'headless', version: '0.0.0' });
      for (const steps of conversations) await replay(monitor, folder, steps);
      for (const anchor of monitor.memory.all()) {
        const closed = monitor.memory.get(anchor.supersedes ?? '');
        const role = isForming(anchor) ? anchor.role : closed && isForming(closed) ? 'answer' : undefined;
        if (role) roles[role] = (roles[role] ?? 0) + 1;
        if (role && options.list) console.log(`${role}  ${JSON.stringify(anchor.statement)}`);
      }
      for (const problem of monitor.problems) console.error(problem);
      monitor.close();
    }
    console.log({ ...counts, share: `${(100 * counts.either / counts.turns).toFixed(2)}%`, anchors: roles });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

void main();
