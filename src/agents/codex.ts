import { createHash } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import { realPath } from '../platform/files';
import type { Agent } from './agent';
import { answersTo, blocking, type Dialect, eventOf, goesOn, Json, nested, Payload, stampOf, textIn } from './dialect';
import { HookSettings } from './hook-settings';
import { folderBy, hooksOff, TIMEOUT_SECONDS, withHooks } from './installing';
import { TomlFile } from './settings-file';

const TRUST_STEPS = "Codex skips hooks until you trust them. Start codex in a terminal and trust CodeDouble's hooks when it asks, or later type /hooks.";

const Answers = Json.pipe(z.object({ answers: z.record(z.string(), z.object({ answers: z.array(z.string()) })) }));
const Group = z.object({ hooks: z.array(z.looseObject({ command: z.unknown(), timeout: z.unknown() }).partial()) });
const State = z.object({ trusted_hash: z.string().optional(), enabled: z.boolean().default(true) });

const dialect: Dialect = {
  asking: {
    tool: 'request_user_input',
    answers: (payload) => answersTo(payload, (_, id) => Answers.safeParse(payload.tool_response).data?.answers[id]?.answers.join(', ')),
  },
  // It keeps a command's exit code to itself.
  result: ({ tool_response }) => ({ output: z.string().catch('').parse(tool_response) }),
};

const config = (): TomlFile => new TomlFile(path.join(codex.folder(), 'config.toml'));

/** Codex keeps each answer in its config, under the hook's place, with a hash of the hook as it then was. */
function isTrusted(settings: HookSettings, states: TomlFile, { event, group, hook }: ReturnType<HookSettings['places']>[number]): boolean | undefined {
  const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const files = [settings.file, path.join(realPath(codex.folder()), path.basename(settings.file))];
  const state = files.map((file) => State.safeParse(states.get('hooks', 'state', `${file}:${name}:${group}:${hook}`)).data).find(Boolean);
  if (!state?.enabled || !state.trusted_hash) return false;
  const { command, timeout } = Group.safeParse((settings.get('hooks', event) as unknown[])[group]).data?.hooks[hook] ?? {};
  const identity = JSON.stringify({ event_name: name, hooks: [{ async: false, command, timeout, type: 'command' }] });
  // Another hash is that of an older entry, or the work of a Codex that hashes otherwise.
  return state.trusted_hash === `sha256:${createHash('sha256').update(identity).digest('hex')}` || undefined;
}

function switchedOff(): string | undefined {
  const settings = config();
  const off = ['hooks', 'codex_hooks'].find((feature) => settings.get('features', feature) === false);
  return off && hooksOff(codex.title, `features.${off}`, settings.file);
}

export const codex: Agent = {
  ...withHooks({
    name: 'codex',
    title: 'Codex',
    folder: () => folderBy('CODEX_HOME', '.codex'),
    file: 'hooks.json',
    events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SubagentStart', 'PreCompact', 'Stop', 'SessionEnd'],
    gate: 'PreToolUse',
    // It allows the end of a session three seconds, and warns of more.
    entry: (command, event) => ({ hooks: [{ type: 'command', command, timeout: event === 'SessionEnd' ? 3 : TIMEOUT_SECONDS }] }),
    allows: [],
    switchedOff,
  }),
  // It reads those from the root down to where it was started, so only the root's is certain.
  reads: ['AGENTS.md'],
  compaction: 'signalled',
  holds: { cap: Infinity, echoed: false },
  recognizes: (payload) => 'turn_id' in payload || /rollout-[^/\\]*$/.test(textIn(payload.transcript_path)),

  trust(home) {
    const [settings, states] = [new HookSettings(codex.settingsFile(), home), config()];
    const answers = settings.places().map((place) => isTrusted(settings, states, place));
    if (answers.length === 0 || answers.includes(false)) return { trusted: false, fix: TRUST_STEPS };
    return answers.includes(undefined) ? { trusted: undefined, fix: TRUST_STEPS } : { trusted: true };
  },

  parse(input) {
    const { turn_id: turn, workspace_cwd: folder, tool_target_is_remote: remote, ...given } = Payload.parse(input);
    const payload = Payload.parse({ ...given, prompt_id: turn, cwd: folder ?? given.cwd });
    const event = remote ? undefined : eventOf(payload, dialect);
    return event && {
      event, carries: goesOn(event), stamp: stampOf(payload), reply: (reply) => nested(payload.hook_event_name, reply, blocking(reply.hold)),
    };
  },
};
