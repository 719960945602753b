/** One tool call, in no agent's dialect. A relative path is relative to the call's folder. */
export type Action =
  /** Without `content` where that is too large to judge. */
  | { kind: 'write'; path: string; content?: string }
  | { kind: 'edit'; path: string; edits: { old: string; new: string; all?: boolean }[] }
  | { kind: 'notebook'; path: string; cell?: string; source: string; mode: 'replace' | 'insert' | 'delete'; cellType?: string }
  /** A unified diff, or the `*** Begin Patch` form. */
  | { kind: 'patch'; text: string }
  | { kind: 'move'; from: string; to: string }
  | { kind: 'delete'; path: string }
  | { kind: 'shell'; command: string; powershell?: boolean };
