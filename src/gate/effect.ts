import type { Checkout } from '../platform/project';
import type { Act } from './acts';

/** Where an action happens. */
export interface Place extends Checkout {
  cwd: string;
  /** The user's home folder, for `~` and `$HOME`. */
  home: string;
}

/** One file or folder created, changed or deleted. A move is a deletion and a creation that name each other. */
export interface FileEffect {
  kind: 'file';
  op: 'create' | 'change' | 'delete';
  /** Absolute, with symlinks resolved. */
  file: string;
  /** Relative to the project's worktree that holds it, with forward slashes. Absolute when none does. */
  path: string;
  /** The whole text, where it is known. A missing file is the empty string. */
  before?: string;
  after?: string;
  /** A program's own output (a generator, a formatter, a package manager), as opposed to an edit by hand. */
  generated?: boolean;
  /** The other end of a move, in the form of `path`. */
  moved?: string;
  /** The name that was used, in the form of `path`, when a symlink led from it to `path`. */
  link?: string;
  /** A folder whose files are not listed: it is empty, too large, or which of them change is not known. */
  folder?: boolean;
  /** Nobody's work: a temporary file, a cache, untracked build output or the agent's own plan. */
  scratch?: boolean;
}

/** One program started, with its wrappers (`env`, `sudo`, `npx`) listed as runs of their own. */
export interface RunEffect {
  kind: 'run';
  program: string;
  args: string[];
  acts: Act[];
  /** The folder that it works in, in the form of `FileEffect.path`. Absent at the root, and where it is not known. */
  where?: string;
  /** Asks for help, a version or a dry run, and so does nothing. */
  idle?: boolean;
  /** The branches that a commit, merge or push would move. */
  branches?: string[];
  /** The message of a commit. */
  message?: string;
  /** The command that it is part of sets a variable of ours. */
  configured?: boolean;
  /** Only starts the runs that follow it. */
  wraps?: boolean;
  /** The program that supplies its environment: `uv`, `npx`, `docker`. */
  via?: string;
  /** Reached only inside a package script. */
  scripted?: boolean;
  /** A script or task that was not read, and so may do anything. */
  opaque?: boolean;
  /** The source that an interpreter is given inline. */
  code?: string;
}

/** A change of dependencies by an install command. Imports and manifests are read from file effects. */
export interface DependencyEffect {
  kind: 'dependency';
  op: 'add' | 'upgrade' | 'remove';
  /** `*` when a command upgrades everything. */
  name: string;
  /** With `*`, the manifest and lock file that list what is upgraded. */
  listedIn?: string[];
  dev?: boolean;
  /** The manifest that it belongs to, or else the folder, in the form of `FileEffect.path`. */
  where?: string;
}

export type Effect = FileEffect | RunEffect | DependencyEffect;
