import type { Effect, Place, RunEffect } from './effect';

/** One place where effects contradict a check. */
export interface Finding {
  /** What was done, as a clause that follows "This": `imports axios`, `changes db/schema.sql`. */
  problem: string;
  /** How to redo it, as a sentence. */
  redo: string;
  /** The package, symbol, act or program at fault, which an exception may name. */
  name?: string;
  path?: string;
  /** For a command, which has no path: where it works. */
  where?: string;
  /** From 1, in the text as it would be afterwards; as it was before, for something removed. */
  line?: number;
  /** That line, or the command at fault. */
  excerpt?: string;
}

/** What a check may know besides the effects. */
export interface Situation {
  place: Place;
  /** Files that the agent created in this session, in the form of `FileEffect.path`. */
  created: ReadonlySet<string>;
  /** What has run since the last change to a file; absent when that is not known. */
  ranSinceChange?: readonly RunEffect[];
  /** CodeDouble's folders, and the agents' settings files that hold its hooks: each as it is named, and with symlinks resolved. */
  ours: { folders: readonly string[]; settings: readonly string[] };
}

export type Finder<Check> = (check: Check, effects: readonly Effect[], situation: Situation) => Finding[];
