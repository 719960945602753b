// The tools of the MCP server.
import * as z from 'zod';
import { Concern } from './anchors';
import { PlannedAction } from './dry-runs';

/** Where an agent calls from. It cannot name its session. */
export const Caller = z.object({ folder: z.string(), agent: z.string().optional() });
export type Caller = z.infer<typeof Caller>;

export const Proposal = z.object({
  kind: z.enum(['anchor', ...Concern.options]),
  text: z.string().trim().min(10, 'Say it in a whole sentence.').max(300, 'A proposal holds at most 300 characters.'),
});
export type Proposal = z.infer<typeof Proposal>;

export const AgentRequests = {
  readIntent: Caller,
  checkAction: Caller.extend({ action: PlannedAction }),
  propose: Caller.extend(Proposal.shape),
};

/** Each is a text for the agent. */
export type AgentAnswers = Record<keyof typeof AgentRequests, string>;
