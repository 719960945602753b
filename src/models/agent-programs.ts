// The agents that can be run with no tools and no saved session. Codex keeps its patch tool, and Gemini CLI saves every session.
import * as z from 'zod';
import type { Prompt } from '../protocol';
import { parsed } from './prompt';
import { Fault, type Reply } from './provider';

interface Program {
  name: string;
  title: string;
  /** The variables that lead it to the user's login, beyond those that any program needs. */
  login: RegExp;
  switches: Record<string, string>;
  args(prompt: Prompt, model?: string): string[];
  /** `undefined` when the output holds no result. */
  reply(stdout: string): Reply | Fault | undefined;
}

const count = z.number().nonnegative().catch(0);
const ClaudeResult = z.object({
  type: z.literal('result'),
  is_error: z.boolean(),
  api_error_status: z.number().nullish(),
  result: z.string().default(''),
  usage: z.object({ input_tokens: count, cache_creation_input_tokens: count, cache_read_input_tokens: count, output_tokens: count }).optional(),
});

/** A line holds a message, or a list of them. */
const lastOf = <T>(stdout: string, schema: z.ZodType<T>): T | undefined =>
  stdout.split('\n').flatMap(parsed).flatMap((value) => schema.safeParse(value).data ?? []).at(-1);

const claude: Program = {
  name: 'claude',
  title: 'Claude Code',
  login: /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|USE_(BEDROCK|VERTEX|FOUNDRY))|AWS_(PROFILE|REGION)|CLOUD_ML_REGION)$/,
  switches: {
    // It would read a file that the data names after an @.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
  },
  args: ({ instructions }, model) => [
    '--print', '--output-format', 'json', '--tools', '', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence',
    '--settings', '{"disableAllHooks":true}', '--system-prompt', instructions, ...(model ? [`--model=${model}`] : []),
  ],
  reply(stdout) {
    const result = lastOf(stdout, ClaudeResult);
    if (!result) return undefined;
    const { is_error: failed, api_error_status: status, result: text, usage } = result;
    if (failed) return new Fault(status === 401 ? 'setup' : 'service', `failed${status ? ` (${status})` : ''}: ${text}`);
    const input = usage ? usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens : 0;
    return { text, tokens: { input, output: usage?.output_tokens ?? 0 } };
  },
};

export const PROGRAMS = [claude];

export function programNamed(name: string): Program {
  const program = PROGRAMS.find((each) => each.name === name);
  if (!program) throw new Error(`"${name}" cannot serve as a model. These can: ${PROGRAMS.map((each) => each.name).join(', ')}.`);
  return program;
}
