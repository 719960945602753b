// Cursor and VS Code's chat were not run. Their payloads here are the documented ones, sent through the installed hooks.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { User } from '../support/user';
import { type Move, type Player, playStory } from './story';

interface Editor {
  agent: string;
  file: string;
  /** Its names for the start, a prompt, before and after a tool, a compaction and the stop. */
  events: string[];
  common(project: string): object;
  call(move: Move): object;
  context(reply: any): string | undefined;
  denial(reply: any): string | undefined;
}

const EDITORS: Record<string, Editor> = {
  'Cursor': {
    agent: 'cursor',
    file: '.cursor/hooks.json',
    events: ['sessionStart', 'beforeSubmitPrompt', 'preToolUse', 'postToolUse', 'preCompact', 'stop'],
    common: (project) => ({ conversation_id: 'chat', generation_id: randomUUID(), cursor_version: '3.2', workspace_roots: [project], transcript_path: null }),
    call: (move) => ('shell' in move
      ? { tool_name: 'Shell', tool_input: { command: move.shell } }
      : { tool_name: 'Write', tool_input: { file_path: move.write, content: move.content } }),
    context: (reply) => reply.additional_context,
    denial: (reply) => (reply.permission === 'deny' ? reply.agent_message : undefined),
  },
  "VS Code's chat": {
    agent: 'copilot',
    file: '.copilot/hooks/codedouble.json',
    events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PreCompact', 'Stop'],
    common: (cwd) => ({ session_id: 'chat', cwd, timestamp: new Date().toISOString() }),
    call: (move) => ('shell' in move
      ? { tool_name: 'run_in_terminal', tool_input: { command: move.shell, isBackground: false } }
      : { tool_name: 'create_file', tool_input: { filePath: move.write, content: move.content } }),
    context: (reply) => reply.hookSpecificOutput?.additionalContext,
    denial: ({ hookSpecificOutput: output }) => (output?.permissionDecision === 'deny' ? output.permissionDecisionReason : undefined),
  },
};

function playerOf(editor: Editor, user: User, project: string): Player {
  const [start, prompt, before, after, compaction, stop] = editor.events;
  const { hooks } = JSON.parse(fs.readFileSync(path.join(user.home, editor.file), 'utf8'));
  let told = '';
  function fire(event: string, fields: object) {
    const input = JSON.stringify({ ...editor.common(project), hook_event_name: event, ...fields });
    const reply = JSON.parse(spawnSync('/bin/sh', ['-c', hooks[event][0].command], { input, env: user.env, encoding: 'utf8' }).stdout || '{}');
    // Cursor takes no context at a prompt or before a tool.
    if (!['beforeSubmitPrompt', 'preToolUse'].includes(event)) told += editor.context(reply) ?? '';
    return reply;
  }
  fire(start, { source: 'new' });
  return {
    async turn(text, moves) {
      fire(prompt, { prompt: text });
      const heard = moves.map((move) => {
        const [known, call] = [told, { ...editor.call(move), tool_use_id: randomUUID() }];
        const denial = editor.denial(fire(before, call));
        if (!denial && 'write' in move) fs.writeFileSync(move.write, move.content);
        if (!denial) fire(after, call);
        return { told: known, result: denial ?? '' };
      });
      fire(stop, {});
      return heard;
    },
    async compact() {
      fire(compaction, { trigger: 'auto' });
      told = '';
    },
  };
}

test.each(Object.keys(EDITORS))('%s (not run: documented payloads) is sent back before and after a compaction', async (title) => {
  const user = new User({ connect: false });
  onTestFinished(() => user.leave());
  const project = user.repo({ 'package.json': '{}\n' });
  user.run('connect', EDITORS[title].agent);
  await playStory(playerOf(EDITORS[title], user, project), project);
  expect([user.json('report', project).sendBacks, user.json('status').problems]).toEqual([3, []]);
});
