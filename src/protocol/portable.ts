import * as z from 'zod';

/** What a file says of itself, beside its format and version. */
export const Header = z.object({
  kind: z.enum(['double', 'contribution']),
  /** Random, and the same in all that one store writes. */
  author: z.string().regex(/^\w{1,40}$/),
});
export type Header = z.infer<typeof Header>;

export const Switch = z.enum(['receiving', 'contributing']);
export type Switch = z.infer<typeof Switch>;

export const PortableRequests = {
  exportDouble: z.object({ file: z.string(), kind: Header.shape.kind }),
  /** A file comes in parts, as reading it whole would hold up hooks. Nothing is stored yet. */
  stageDouble: z.object({ ticket: z.string(), file: z.string(), section: z.string(), records: z.array(z.unknown()) }),
  /** `lender` is the name to borrow it under. `parts` is how many were staged. */
  importDouble: Header.extend({
    ticket: z.string(), parts: z.number(), file: z.string(), folder: z.string(), lender: z.string().optional(), apply: z.boolean(),
  }),
  borrowed: z.object({}),
  /** `name` is a lender's, or a borrowed anchor's id. */
  settleBorrowed: z.object({ folder: z.string(), name: z.string(), op: z.enum(['confirm', 'remove']) }),
  /** With no folder, it is switched off. */
  share: z.object({ switch: Switch, folder: z.string().optional() }),
};

export interface Preview {
  lines: string[];
  /** Whether there is anything to apply. */
  changes: boolean;
}

export interface BorrowedView {
  lenders: { name: string; received: boolean; reviewed: number; overridden: number; trust: number }[];
  /** The strongest first. `project` is absent for one that holds everywhere. */
  anchors: { id: string; quote: string; lenders: string[]; weight: number; project?: string }[];
}

export interface PortableAnswers {
  exportDouble: { lines: string[] };
  stageDouble: null;
  importDouble: Preview;
  borrowed: BorrowedView;
  settleBorrowed: { done: string };
  share: { done: string };
}
