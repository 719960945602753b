// The MCP server: a client of the monitor that can make three requests and no other.
import {
  type CallToolResult, CLIENT_CAPABILITIES_META_KEY, type ClientCapabilities, inputRequired, type InputRequiredResult, inputResponse, McpServer,
  type McpRequestContext, type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { ask } from '../monitor/clients/client';
import { withMonitor } from '../monitor/clients/start';
import { inactiveText, whyInactive } from '../monitor/inactive';
import { environmentFile, ownEnvironment, recordedEnvironment } from '../monitor/process/environment';
import { BUNDLE, VERSION } from '../platform/bundle';
import { statOf } from '../platform/files';
import { type Caller, Proposal, type Request } from '../protocol';
import { likelyFolder, namedFolder } from './mcp-folder';
import { home } from './request';

const ROOTS_MS = 3000;
const PATIENCE_MS = 20_000;
const INSTRUCTIONS = 'CodeDouble remembers what the user has told their coding agents. Unless a message from CodeDouble has listed that already, '
  + 'call read_intent before you change anything in a project. Only the user can make or lift a rule.';

const Located = z.object({ folder: z.string().optional().describe('The absolute path of your working folder. Give it if you are asked to, or have moved.') });

/** Flat, because not every model's API takes a union. */
const Planned = Located.extend({
  command: z.string().optional().describe('A shell command'),
  path: z.string().optional().describe('The file to write or edit'),
  content: z.string().optional().describe("For a write: the file's whole new text"),
  old_text: z.string().optional().describe('For an edit: the text to replace, exactly as the file has it'),
  new_text: z.string().optional().describe('For an edit: what replaces it'),
});

/** Some models fill the fields that they do not need with empty strings. */
function actionOf({ command, path, content, old_text: old, new_text: replacement }: z.infer<typeof Planned>): Request<'checkAction'>['action'] {
  if (command && !path) return { kind: 'shell', command };
  if (!command && path && old && replacement !== undefined && !content) return { kind: 'edit', path, edits: [{ old, new: replacement }] };
  if (!command && path && !old && !replacement && content !== undefined) return { kind: 'write', path, content };
  throw new Error('Give one action: "command"; or "path" and "content"; or "path", "old_text" and "new_text".');
}

async function call<Name extends 'readIntent' | 'checkAction' | 'propose'>(name: Name, body: Request<Name> & Caller): Promise<string> {
  // Where nothing may be written, no monitor is started either.
  const inactive = whyInactive(home, body.folder);
  if (inactive) return inactiveText(inactive);
  return withMonitor(home, PATIENCE_MS, async () => {
    const answer = await ask(home, name, body);
    // A failed start would be recorded, and make the hooks back off.
    if (answer === undefined && !statOf(BUNDLE)) throw new Error('CodeDouble was upgraded or removed since this server started. Go on without it.');
    return answer;
  }, statOf(environmentFile(home)) ? recordedEnvironment : ownEnvironment);
}

function serverFor({ era }: McpRequestContext, agent?: string): McpServer {
  // The tools never change, so no client need hold a subscription open.
  const options = { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } };
  const server = new McpServer({ name: 'codedouble', title: 'CodeDouble', version: VERSION }, options);

  /** `undefined` when they have yet to be asked for, which the newer protocol does by answering the call with a question. */
  async function rootsOf({ mcpReq: { envelope, inputResponses } }: ServerContext): Promise<{ uri: string }[] | undefined> {
    if (era === 'legacy') {
      const listing = server.server.getClientCapabilities()?.roots && server.server.listRoots(undefined, { timeout: ROOTS_MS });
      return (await listing?.catch(() => undefined))?.roots ?? [];
    }
    const answer = inputResponse(inputResponses, 'roots');
    if (answer.kind === 'roots') return answer.roots;
    const declared = (envelope as Record<string, ClientCapabilities | undefined> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    return declared?.roots && !inputResponses ? undefined : [];
  }

  const located = <Input extends z.infer<typeof Located>>(work: (caller: Caller, input: Input) => Promise<string>) =>
    async (input: Input, context: ServerContext): Promise<CallToolResult | InputRequiredResult> => {
      const roots = input.folder ? [] : await rootsOf(context);
      if (!roots) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const folder = input.folder ? namedFolder(input.folder) : likelyFolder(roots.map(({ uri }) => uri), process.cwd());
      return { content: [{ type: 'text', text: await work({ folder, agent }, input) }] };
    };

  server.registerTool('read_intent', {
    title: "Read the user's intent",
    description: "The user's goal, rules, decisions and todos for this project, in their own words. Use it when you start, or have lost track of them.",
    inputSchema: Located,
    annotations: { readOnlyHint: true, openWorldHint: false },
  }, located((caller) => call('readIntent', caller)));

  server.registerTool('check_action', {
    title: 'Check a planned action',
    description: 'Whether a command, a write or an edit would be sent back for contradicting the user, and why. Nothing is run or recorded.',
    inputSchema: Planned,
    annotations: { readOnlyHint: true, openWorldHint: false },
  }, located((caller, planned: z.infer<typeof Planned>) => call('checkAction', { ...caller, action: actionOf(planned) })));

  server.registerTool('propose', {
    title: 'Propose something to the user',
    description: 'Leaves one sentence for the user to confirm or remove, shown as yours. It makes no rule and lifts none. Use it sparingly.',
    inputSchema: Located.extend({
      kind: Proposal.shape.kind.describe('anchor: a rule that you infer for the whole project, worded as an instruction. '
        + 'unknown: a question that only the user can answer. disagreement: why you think that one of their rules is wrong.'),
      text: Proposal.shape.text,
    }),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  }, located((caller, { kind, text }: Proposal & z.infer<typeof Located>) => call('propose', { ...caller, kind, text })));

  return server;
}

export function serve(agent?: string): void {
  serveStdio((context) => serverFor(context, agent));
}
