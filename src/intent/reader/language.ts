import type { Act } from '../../gate/acts';
import type { Construct } from '../../gate/checks/construct';
import type { Aspect } from '../../gate/checks/kept';
import type { Group } from '../../gate/globs';

/** Words that give a clause its force. */
export type Cue =
  | 'ban' // don't: a ban whatever follows
  | 'not' // never: a ban only beside a verb that we know
  | 'mustNot' // follows its subject: "db/ must not change"
  | 'cannot' // as `mustNot`, but more often a bug report
  | 'no' | 'without' | 'insteadOf' | 'askFirst' | 'reject'
  | 'untouchable' | 'forbidden' | 'rejected' | 'stays' | 'fine' // follow their object: "db/ is off limits"
  | 'keep' | 'only' | 'confine' | 'require' | 'prefer' | 'permit' | 'retract' | 'remind'
  | 'go' | 'yes' | 'nope' | 'readOnly';

export type Verb =
  | 'change' | 'write' | 'create' | 'delete' | 'rename' | 'move' | 'break' | 'replace'
  | 'use' | 'run' | 'install' | 'upgrade' | 'skip' | 'weaken' | 'reset' | 'kill'
  | 'implement' | 'task' // any other work on the code
  | 'inspect' | 'tell' // work that changes nothing
  | 'behave'; // what a product does, and an agent does not

export type Noun =
  | 'anything' | 'files' | 'code' | 'source' | 'dependencies' | 'stdlib' | 'assertions' | 'threshold' | 'database' | 'volumes' | 'branch'
  | 'history' | 'hooks' | 'server' | 'process' | 'pr' | 'git' | 'e2e' | 'lintRules' | 'logs' | 'plan' | 'thisFile'
  | 'commitMessage' | 'attribution' | 'conventional';

/** Words that may stand anywhere in a clause, and colour all of it. */
export type Mark =
  | 'yet' | 'until' | 'approval' | 'freely' | 'always' | 'project' | 'global' | 'task' | 'once' | 'later' | 'switch'
  | 'byHand' | 'asIs' | 'exact' | 'globally' | 'hedge' | 'please' | 'just' | 'instead' | 'also';

/** Words that open a phrase, and say what part it plays. `inBefore` closes one. */
export type Preposition = 'in' | 'inBefore' | 'outside' | 'to' | 'of' | 'with' | 'for' | 'like' | 'except' | 'if' | 'before' | 'until';

export type Adjective = 'new' | 'existing' | 'other' | 'whole' | 'runtime' | 'unwanted' | 'vague';

export type Grammar =
  | 'and' | 'or' | 'but' | 'because' | 'that' // `that` opens a clause inside another
  | 'you' | 'we' | 'subject' | 'is' | 'negative' | 'question' | 'request' | 'offer' | 'wish' | 'reported' | 'idiom'
  | 'pronoun' | 'its' | 'article' | 'filler' | 'padding'
  | 'folder' | 'library' | 'definition' | 'setting' | 'abstract' | 'paste' | 'example' | 'exception' | 'ordinal';

export type Tag =
  | Grammar | `cue:${Cue}` | `verb:${Verb}` | `mark:${Mark}` | `prep:${Preposition}` | `adjective:${Adjective}`
  | `noun:${Noun}` | `act:${Act}` | `construct:${Construct}` | `aspect:${Aspect}` | `group:${Group}`;

/** All that the reader knows of a human language. */
export interface Language {
  /** Matches the words or characters that give the language away. */
  signs: RegExp;
  /** An object may come before its verb: "package.json nicht anfassen". */
  objectFirst?: boolean;
  /** The other forms of a verb, which are not commands. Without it, the table lists every form. */
  inflect?: (verb: string) => string[];
  /** Words that are still recognised with a letter swapped, dropped or doubled. */
  mistyped?: string;
  /** Phrases, parted by commas. `(a|b)` is a choice and `[a]` is optional. Case, accents, apostrophes and hyphens do not count. */
  words: Partial<Record<Tag, string>>;
}
