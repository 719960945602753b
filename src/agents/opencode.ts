import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { readText } from '../platform/files';
import { refusal } from '../platform/json';
import type { Agent, AgentEvent } from './agent';
import { answersTo, commonOf, type Dialect, eventOf, goesOn, Payload, stampOf } from './dialect';
import { folderBy, isPresent } from './installing';
import { commandLine, PLUGIN_HEADER, pluginFor } from './opencode-plugin';
import { SettingsFile } from './settings-file';

const Response = z.object({
  output: z.string().catch(''),
  /** `null` for a command that was killed. */
  exit: z.number().nullish().catch(undefined),
  answers: z.array(z.array(z.string())).catch([]),
}).catch({ output: '', exit: undefined, answers: [] });

const dialect: Dialect = {
  bash: true,
  asking: { tool: 'question', answers: (payload) => answersTo(payload, (index) => Response.parse(payload.tool_response).answers[index]?.join(', ')) },
  result({ tool_response }, isShell) {
    const { output, exit } = Response.parse(tool_response);
    return isShell ? { output, exit: exit ?? undefined, interrupted: exit === null } : {};
  },
};

/** `opencode run` puts quotation marks round an argument with a space in it, which would make the user's own words a quotation. */
const unquoted = (prompt: string): string =>
  (/^".*"$/s.test(prompt) && !/(?<!\\)"/.test(prompt.slice(1, -1)) ? prompt.slice(1, -1).replaceAll('\\"', '"') : prompt);

const folder = (): string =>
  (process.env.OPENCODE_CONFIG_DIR ? folderBy('OPENCODE_CONFIG_DIR') : path.join(folderBy('XDG_CONFIG_HOME', '.config'), 'opencode'));
const settingsFile = (): string => path.join(folder(), 'plugins', 'codedouble.js');

export const opencode: Agent = {
  name: 'opencode',
  title: 'OpenCode',
  reads: ['**/AGENTS.md'],
  compaction: 'harmless',
  holds: { cap: Infinity, echoed: false },
  folder,
  settingsFile,
  found: () => isPresent(folder(), 'opencode'),
  installed: (home) => readText(settingsFile())?.includes(commandLine(home)) ?? false,
  obstacle: () => undefined,
  trust: () => ({ trusted: true }),
  recognizes: (payload) => 'opencode' in payload,

  install(home) {
    const plugin = new SettingsFile(settingsFile());
    if (plugin.text.trim() && !plugin.text.startsWith(PLUGIN_HEADER)) {
      throw refusal(plugin.file, plugin.text, 0, 'a plugin that CodeDouble did not write begins');
    }
    plugin.text = pluginFor(home);
    plugin.save();
  },

  uninstall() {
    if (!readText(settingsFile())?.startsWith(PLUGIN_HEADER)) return false;
    if (fs.lstatSync(settingsFile()).isSymbolicLink()) fs.truncateSync(settingsFile());
    else fs.rmSync(settingsFile());
    return true;
  },

  parse(input) {
    const payload = Payload.parse(input);
    const event: AgentEvent | undefined = payload.hook_event_name === 'Request'
      ? { ...commonOf(payload), kind: 'request' }
      : eventOf({ ...payload, prompt: unquoted(payload.prompt) }, dialect);
    return event && {
      event,
      carries: goesOn(event) && event.kind !== 'before-tool',
      stamp: stampOf(payload),
      reply: ({ sendBack, context, notice, hold }) => ({ sendBack, context, notice, hold }),
    };
  },
};
