import * as z from 'zod';

/** What the user did with the agent's work. It goes in the event log, unjudged, as an event of kind `reaction`. */
export const Reaction = z.object({
  kind: z.enum(['interrupt', 'override', 'revert', 'confirmed', 'answered', 'silent']),
  /** Where it was seen. */
  via: z.enum(['editor', 'disk', 'git', 'chat', 'agent']),
  /** The turn whose work it answers, and the tool call, where it answers one. */
  turn: z.number(),
  call: z.string().optional(),
  path: z.string().optional(),
  /** The agent's lines or question, and what the user made of them. Redacted, and cut short. */
  from: z.string().optional(),
  to: z.string().optional(),
  /** The user's own words, for a reaction in the chat. */
  words: z.string().optional(),
});
export type Reaction = z.infer<typeof Reaction>;
