import type { Act } from '../../gate/acts';
import type { Construct } from '../../gate/checks/construct';
import type { Aspect } from '../../gate/checks/kept';
import type { Group } from '../../gate/globs';

/** Words that give a clause its force. */
export type Cue =
  | 'ban' // "don't": a ban whatever follows
  | 'not' // "never": a ban only beside a verb or a name that we know
  | 'stop' // takes the -ing form: "stop using"
  | 'weCannot' // a limit, or a bug report
  | 'mustNot' // follows its subject: "db/ must not change"
  | 'cannot' // the same, but more often a bug report
  | 'no' | 'without' | 'insteadOf' | 'askFirst' | 'reject'
  | 'mine' // "I'll handle the commit"
  | 'untouchable' | 'forbidden' | 'rejected' | 'stays' | 'fine' // follow their object: "db/ is off limits"
  | 'needsLeave' // follows its object too: "pushes need my ok"
  | 'regretted' // how a try went: "it was a mess"
  | 'likewise' // "and so is …"
  | 'shun' // "stay away from", of a file or of a tool
  | 'keep' | 'only' | 'confine' | 'require' | 'prefer' | 'permit' | 'retract' | 'remind' | 'readOnly';

/** Replies to the agent. `ok` is a yes only when it stands alone. */
export type Answer = 'go' | 'yes' | 'ok' | 'no' | 'pick';

/** Words that tell how the user stands to the rules they gave before. */
export type Sign =
  | 'relents' // "changed my mind"
  | 'corrects' // "I didn't mean"
  | 'sweeps' // relents on all of them
  | 'first' | 'second' | 'last' // takes back one of several
  | 'rule' // speaks of one
  | 'over' // says that something has ended
  | 'grudges' // limits a yes: "but that's it"
  | 'insists' // "find another way"
  | 'stalls' // "let me think"
  | 'reaffirms' // "the rest still stands"
  | 'proposes' // an agent's "I would"
  | 'obstacle'; // an agent's word that it cannot go on

export type Verb =
  | 'change' | 'write' | 'create' | 'delete' | 'rename' | 'move' | 'break' | 'replace'
  | 'use' | 'choose' | 'run' | 'install' | 'upgrade' | 'skip' | 'weaken' | 'reset' | 'kill' | 'mention'
  | 'implement' | 'task' // any other work on the code
  | 'inspect' | 'tell' // work that changes nothing
  | 'behave'; // what a product does, and an agent does not

export type Noun =
  | 'anything' | 'files' | 'code' | 'source' | 'dependencies' | 'stdlib' | 'assertions' | 'threshold' | 'database' | 'volumes' | 'branch'
  | 'history' | 'hooks' | 'server' | 'process' | 'pr' | 'git' | 'e2e' | 'lintRules' | 'logs' | 'plan' | 'thisFile' | 'root' | 'production' | 'body'
  | 'commitMessage' | 'attribution' | 'conventional' | 'prefix' | 'characters';

/** Words that may stand anywhere in a clause, and colour all of it. */
export type Mark =
  | 'yet' | 'until' | 'approval' | 'always' | 'project' | 'global' | 'session' | 'task' | 'routine' | 'once' | 'freely' | 'later' | 'switch'
  | 'byHand' | 'out' | 'asIs' | 'exact' | 'throughout' | 'globally' | 'toMe' | 'hedge' | 'please' | 'just' | 'instead' | 'also';

/** Words that open a phrase, and say what part it plays. `inBefore` closes one. */
export type Preposition = 'in' | 'inBefore' | 'outside' | 'to' | 'of' | 'with' | 'for' | 'like' | 'except' | 'if' | 'before' | 'until';

export type Adjective = 'new' | 'existing' | 'other' | 'whole' | 'each' | 'runtime' | 'unwanted' | 'vague';

type Grammar =
  | 'and' | 'or' | 'but' | 'because' | 'so' | 'unless' | 'never'
  | 'oneTime' // opens a condition, or else counts: "once"
  | 'evenIf' // opens a case, and no reason
  | 'yours' // what the agent made, as opposed to the user
  | 'usage' // after a package, one way to use it: "chains"
  | 'specific' // a verb for one kind of change, which without an object holds no other back: "overwrite"
  | 'thereupon' // closes a condition that no "if" opened
  | 'upon' // a preposition that opens no purpose: "on import"
  | 'doubt' // what an agent may be in: "unsure"
  | 'by' // opens the means to an end
  | 'that' // opens a clause inside another
  | 'addressed' // a phrase with the agent for its subject: "let's not", "before you"
  | 'auxiliary' // a cue that a verb must follow: "don't", but not "avoid"
  | 'you' | 'we' | 'speaker' | 'subject' | 'is' | 'modal'
  | 'ought' // a modal that prescribes: "should", but not "can"
  | 'firm' // one that leaves no choice: "must"
  | 'symptom' // marks a bug report
  | 'onRequest' // a condition that only the user meets: "when I ask"
  | 'into' // opens a place in code or data: "push it onto the stack"
  | 'nonDefining' // after a name, it only adds to it: "which"
  | 'inverted' // a request that can only open a clause: "can you"
  | 'meant' // corrects a slip
  | 'notYet' // a no that is for now
  | 'approves' // a go-ahead that is meant for what needs one
  | 'whyNot' // a yes by itself, and a suggestion before a verb
  | 'needs' // asks for the work that follows it: "needs updating"
  | 'one' // stands for a noun
  | 'relative' // after "a …", it says which one
  | 'mends' // a verb for work on one fault
  | 'meanwhile' // says when, and names no end to wait for
  | 'unable' // a ban that may only state a fact: "you can't"
  | 'question' | 'request' | 'offer' | 'wish' | 'reported'
  | 'idiom' // holds a cue, and means something else: "no idea"
  | 'pronoun' | 'plural' | 'its' | 'article' | 'definite' | 'indefinite' | 'here'
  | 'purposive' // a cue that, after another clause, says what that is to prevent
  | 'bare' // a cue that gives no command by itself: "not"
  | 'universal' // "everything", of which a ban leaves a part
  | 'pointing' // picks some of a kind, and we cannot tell which: "those tests", "the module"
  | 'oneThing' // a pronoun that cannot be the work as a whole: "this file"
  | 'concedes' // grants a point before overruling it: "I know"
  | 'desires' // reports a wish, and no words: "wants"
  | 'sooner' // of `prep:until`, what puts nothing off: "before we"
  | 'deed' // stands for one that was just done or named: "do that"
  | 'loose' // a verb of many senses, which makes no program of a plain word: "don't apply zoom"
  | 'filler' // adds nothing to a clause
  | 'padding' // adds nothing to a noun phrase
  | 'selector' // padding that picks some files out of all: "the api code"
  | 'foreign' // the same, though all packages are so: "external"
  | 'folder' | 'library' | 'definition' | 'setting' // say what the name beside them is
  | 'abstract' // not the file of the same name: "the layout"
  | 'content' // a thing that holds words of its own: "a rule", "a banner"
  | 'paste' | 'letter' // announce a program's output, and someone else's prose
  | 'wording' // announces words for the product, even from afar
  | 'presents' // may announce either without a colon: "here is"
  | 'handsOver' // what follows is a text to work on: "translate", "steps to reproduce"
  | 'setsUp' // a task that brings in the package that it names
  | 'snippet' // code of several words, typed without backticks
  | 'rules' // heads a list of them
  | 'occasion' // heads rules that hold only then or there
  | 'example' | 'exception';

export type Tag =
  | Grammar | `cue:${Cue}` | `answer:${Answer}` | `sign:${Sign}` | `verb:${Verb}` | `mark:${Mark}` | `prep:${Preposition}` | `adjective:${Adjective}`
  | `noun:${Noun}` | `act:${Act}` | `construct:${Construct}` | `aspect:${Aspect}` | `group:${Group}`
  | `opposite:${Construct}`; // choosing this rules that out: "named exports"

/** What a clause speaks of. Themes are looked up apart from tags and play no part in the grammar, so none can lead to a check. */
export type Theme =
  | 'work' | 'product' // what a developer handles, and what the product's user sees
  | 'process' // a part of it, which one step may be about as well: "commit", "review", "docs"
  | 'terms' // make a way of working of such a step: "as needed", "for new", "separately"
  | 'means' // says how the work is done: "feature branch", "step by step"
  | 'insistence' // "it is important that"
  | 'helper' | 'via' // "agent" and "with"
  | 'limit' | 'size' // "at most" and "lines"
  | 'runtime' // what a program commits, pushes or publishes: "transaction"
  | 'method' // a way of working, whole in itself: "TDD", "the existing pattern"
  | 'heed' | 'standard' // "follow" and "the guidelines"
  | 'principle' // lays something down even in a statement: "is the source of truth"
  | 'upkeep' // "up to date"
  | 'recurring' // a moment in the work that comes again: "whenever you", "as we go"
  | 'conduct' // how to deal with the user: "ask me", "be brief"
  | 'talk' | 'manner' // "responses" and "short"
  | 'tool' // says that a name beside it is one: "library", "MCP"
  | 'scope' // "focus on", "for later"
  | 'account' // talk that stands in place of work: "explain"
  | 'focus' | 'needed' // limit the work beside "only" and "no"
  | 'waiver' // "no need to"
  | 'intent' | 'alone' // "I'll" and "myself"
  | 'memo' // asks that something be remembered: "add to CLAUDE.md", "new rule"
  | 'secret' // what an agent, too, may be told not to show
  | 'deferral' // "later"
  | 'verdict' // on an approach: "we tried", "we decided against"
  | 'every'; // "all", "each"

export type Themes = Partial<Record<Theme, string>>;

export type Evoked = Extract<Group, 'tests' | 'docs' | 'ci' | 'docker' | 'manifests' | 'lintConfig'> | 'comments' | 'testRun' | 'branch' | 'deploy';

/** Set phrases that bear on the goal, the todos and the rules given before. */
export type Saying =
  | 'waiver' // something need not be done, which is no rule against doing it
  | 'need' | 'denial' // a waiver in two parts: "musst … nicht"
  | 'stillWanted' // keeps a todo, for later or for certain
  | 'anyTodo' // a todo as such, or the deed in any
  | 'upkeep' | 'leftover' // what the work itself leaves to mend: "lint errors", and words that mean so only by themselves
  | 'detail' | 'retouch' // "the button" and "make the"
  | 'general' // too wide to make two tasks one: "page"
  | 'inHand' // comes before the thing that is being worked on: "to the"
  | 'closing' // the task before is over or dropped: "that's merged"
  | 'instructions' // asks for the words that another agent is to obey
  | 'elsewhere' // a ban leaves one place open: "directly"
  | 'testsFirst' // the code is held back until its tests are written
  | 'movingOn' // the work in hand is done
  | 'goingOn' // the next step of it follows
  | 'faultyTest' // the test is at fault, and not the code
  | 'ownFile' // a thing that gets a file of its own
  | 'reversal' // takes back what was said a moment ago
  | 'breach' // going against a rule, as opposed to ending it
  | 'granting' // a yes to a question, and otherwise only thinking aloud
  | 'misgiving' // finds fault with what was offered
  | 'bringingIn' // asks for a package that was just named
  | 'former' // picks the first of two
  | 'afterAll' // what was ruled out is wanted now
  | `about:${Evoked}` // work that needs such files or acts, though it does not name them
  | 'several' // an act is asked for more than once: "both branches", "after each"
  | 'pondering' // the user has yet to decide
  | 'minding' // an agent's question to which "no" consents
  | 'refusal' // a no that refuses, whatever was asked
  | 'failure' // an agent tells that something did not work
  | 'otherwise' // an agent's sentence has a second side: "but", "or"
  | 'retry' // asks for one more try
  | 'awaiting' // an agent's question with no question mark
  | 'resumes' // a permission is for good: "again"
  | 'undoing' // asks that a change be taken back
  | 'passing' // what tests should do, with no change to them
  | 'correction' // goes back on what was said: "actually"
  | 'splits' // asks for more files
  | 'insertion' // before a colon, it announces words for a file
  | 'local' // ties a rule to its project in passing: "here"
  | 'tongue' // a human language, of which an answer has one
  | 'asksLimits' // an agent's question that a list of files answers
  | 'retired' // a name is on its way out: "deprecated"
  | 'regret' // goes back on a rule, even beside its words: "I was wrong"
  | 'unmended' // a fault is the task's own: "still"
  | 'forGood' // "no longer"
  | 'minimum' // a number is no upper limit: "at least"
  | 'evenThere' | 'noExceptions'; // close one exception, or all

export type Form = 'does' | 'doing' | 'done';

/** All that the reader knows of a human language. */
export interface Language {
  /** Matches its letters, if they are its own. Text without them is not tried against it. */
  script?: RegExp;
  /** Matches the letters of another language that shares some of its own. A line with them gives no check. */
  foreign?: RegExp;
  /** An object may come before its verb: "package.json nicht anfassen". */
  objectFirst?: boolean;
  /** The other forms of a verb, which are not commands. Without it, the table lists every form. */
  inflect?: (verb: string) => Record<Form, string[]>;
  /** Matches a verb that only describes when it follows "not": "no usa", as opposed to "no uses". */
  indicative?: RegExp;
  /** Matches a word that is likely a plural or an abstract noun, and so names no package or function. */
  commonNoun?: RegExp;
  /** Put before the name of an option that the user has picked, it permits that option. */
  mayUse?: string;
  /** The weights have seen thousands of real prompts in it, and so may overrule the grammar on what steers. */
  sampled?: boolean;
  /** Words that are still recognised with a letter swapped, dropped or doubled. */
  mistyped?: string;
  /** Short forms, parted by commas, each followed by what it stands for. */
  shorthand?: string;
  /** Phrases, parted by commas. `(a|b)` is a choice and `[a]` is optional. Case, accents, apostrophes and hyphens do not count. */
  words: Partial<Record<Tag, string>>;
  /** Written as `words` are, with every form listed. */
  themes?: Themes;
  /** Written as `themes` are. */
  sayings?: Partial<Record<Saying, string>>;
}
