// The gate, asked by the user or an agent. Nothing is recorded.
import * as z from 'zod';
import type { Source } from './anchors';
import { Where } from './where';

export const PlannedAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('shell'), command: z.string() }),
  z.object({ kind: z.literal('write'), path: z.string(), content: z.string() }),
  z.object({ kind: z.literal('edit'), path: z.string(), edits: z.array(z.object({ old: z.string(), new: z.string() })) }),
]);

/** One file of a diff. A side that does not exist is `null`; one that is not text is absent. */
export const FileChange = z.object({ path: z.string(), before: z.string().nullish(), after: z.string().nullish(), movedFrom: z.string().optional() });
export type FileChange = z.infer<typeof FileChange>;

export interface Objection {
  path?: string;
  line?: number;
  quote: string;
  problem: string;
  anchor: string;
  source: Source;
}

export const DryRunRequests = {
  /** What would happen to an action. */
  explain: Where.extend({ action: PlannedAction }),
  /** The gate over changes already made. */
  check: Where.extend({ files: z.array(FileChange) }),
};

export interface DryRunAnswers {
  explain: {
    denied: boolean;
    effects: string[];
    objections: Objection[];
    /** All that the agent would be told, were the action denied. */
    sendBack?: string;
    /** Why an anchor that the action meets lets it pass, each a sentence. */
    excused: string[];
    /** Why nothing is denied here just now. */
    inactive?: string;
  };
  /** `unread` says of each rules file that bears on the changes, and could not be read, why not. */
  check: { objections: Objection[]; unread?: string[] };
}
