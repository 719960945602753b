import type { Check } from '../../gate/checks';
import type { Force } from './force';
import type { Answer, Cue, Mark, Sign } from './language';
import type { Deed } from './nouns';
import type { Practice } from './practices';
import type { Rule } from './rules';
import { anyHas, type Token } from './tokens';
import type { Wants } from './wants';

/** One clause of what the user said, understood as far as we can. */
export interface Statement {
  force: Force;
  cue?: Cue;
  tokens: readonly Token[];
  /** The clause, verbatim. */
  quote: string;
  /** The clause as it reads by itself. */
  statement: string;
  /** The clause with those that go on from it, up to the next rule. */
  extended: string;
  /** The sentence around it, verbatim. */
  sentence: string;
  marks: ReadonlySet<Mark>;
  verbs: Deed[];
  /** Its content words, in lower case. */
  topics: string[];
  signs: ReadonlySet<Sign | 'until'>;
  answer?: Exclude<Answer, 'ok'>;
  /** It is for later, but the agent is to judge when. */
  upToAgent: boolean;
  /** It is an item of a list. */
  listed: boolean;
  /** It is the first clause of its sentence. */
  opens: boolean;
  /** Someone else said it. */
  hearsay: boolean;
  /** It announces exceptions that it does not state as a rule. */
  excepts: boolean;
  /** It could be a command whose verb we do not know. */
  commandLike: boolean;
  /** It plainly is one: "mount the volume". */
  imperative: boolean;
  /** It concerns the plan, not the work. */
  aboutPlan: boolean;
  /** It leans on "it" or "that", and means little in another session. */
  deictic: boolean;
  rule?: Rule & { alternative?: string };
  /** A standing wish that it voices, perhaps in passing: "add an endpoint, following our conventions". */
  practice?: Practice;
  /** It voices that wish, and asks for nothing besides. */
  onlyWish: boolean;
  wants?: Wants;
  /** The grammar finds a rule or a wish in it, but it has few of the traits of one. */
  doubtful?: boolean;
  /** It has too many of those traits to be the task. */
  noGoal?: boolean;
  suspected?: Suspicion;
}

/** A passage that gives no rule, but has some of the traits of one. */
export interface Suspicion {
  quote: string;
  topics: string[];
  odds: number;
  /** It may hold work back for a time. */
  waits: boolean;
}

const TALK: readonly Deed[] = ['inspect', 'tell'];
const NOT_WORK: readonly Deed[] = [...TALK, 'run', 'kill', 'mention'];

export const isTalk = (verbs: readonly Deed[]): boolean => verbs.length > 0 && verbs.every((verb) => TALK.includes(verb));

/** It asks for something to be changed now. */
export const asksForWork = ({ force, verbs, marks, aboutPlan }: Statement): boolean =>
  force === 'request' && !aboutPlan && !marks.has('later') && !marks.has('toMe') && (verbs.length === 0 || verbs.some((verb) => !NOT_WORK.includes(verb)));

/** "Commit this", "run the tests": it asks for nothing but to run something, and for now. */
const asksForAct = ({ force, verbs, marks, rule, practice, listed }: Statement): boolean =>
  force === 'request' && !rule && !practice && !listed && !marks.has('later') && verbs.every((verb) => verb === 'run');

/** It asks for the very act that a check bans everywhere. */
export const asksFor = (statement: Statement, check: Check): boolean =>
  check.kind === 'act' && !check.targets && asksForAct(statement)
  && (statement.wants?.checks ?? []).some((want) => want.kind === 'act' && want.act === check.act);

/** It tells how things now are, and not that they are wrong or still to come. */
export const tellsNews = ({ force, hearsay, marks, tokens }: Statement): boolean =>
  force === 'remark' && !hearsay && !marks.has('later') && !marks.has('yet') && !anyHas(tokens, 'symptom', 'cue:not', 'cue:no', 'cue:cannot', 'prep:if', 'ought');

/** "Yet", "until I say so", "without asking" */
export const isForATime = (marks: ReadonlySet<Mark>): boolean => marks.has('yet') || marks.has('until') || marks.has('approval');

/** "Always", "in this repo", "in all my projects" */
export const isLasting = (marks: ReadonlySet<Mark>): boolean => marks.has('always') || marks.has('project') || marks.has('global');

/** They hold back all changes. */
export const isReadOnly = (checks: readonly Check[] = []): boolean => checks.some(({ kind }) => kind === 'read-only');

/** The files that checks name. */
export const pathsIn = (checks: readonly Check[] = []): string[] =>
  checks.flatMap((check) => (check.kind === 'protected' ? check.paths : [])).filter((path) => path !== '**');

export const isProse = (path: string): boolean => /\.(md|txt|rst)$|^:(docs|markdown)$/.test(path);

export const asksForProse = ({ wants }: Statement): boolean => pathsIn(wants?.checks).length > 0 && pathsIn(wants?.checks).every(isProse);
