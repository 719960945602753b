// Act or ask: what a project's precedents say of a situation. It is worked out in the background, and a hook only looks things up.
import * as z from 'zod';
import { CONSTRUCTS, type Construct } from '../gate/checks/construct';
import { matches } from '../gate/globs';
import { groupBy } from '../gate/lists';
import { gravestOf } from './assumption';
import { isEveryday, isNamedIn, partsOf, wordsOf } from './conventions';
import type { Habit } from './habits';
import { isExplicit, isRejected, type Precedent, weightAt } from './precedent';
import type { Repeats } from './repeats';
import { conventionsNow, type Edit } from './signature';

/** The judge's reading of a costly rejection. */
export const Verdict = z.enum(['standing', 'one-off', 'unclear']);
export type Verdict = z.infer<typeof Verdict>;

export interface Resolution {
  resolvedBy: Precedent['resolvedBy'];
  confident: boolean;
}

/** A reason to think that the user does not want a convention, or a costly change to `file:PATH`. */
export interface Misgiving extends Resolution {
  subject: string;
  except: string[];
  /** The latest rejection, and in how many tasks there was one. */
  precedent: Precedent;
  tasks: number;
}

export interface Sources {
  /** The project's, oldest first. */
  precedents: readonly Precedent[];
  /** The project's habits and doubts, and the user's personal habits. */
  habits: readonly Habit[];
  /** Pooled already, as one precedent for each convention. */
  borrowed: readonly Precedent[];
  repeats: Repeats;
  /** Conventions on which the user has given a signal of their own. */
  signalled: ReadonlySet<string>;
  /** The user has confirmed or dismissed its habit. */
  isSettled: (convention: string) => boolean;
  verdictOn: (precedent: Precedent) => Verdict | undefined;
  now: number;
}

/** Each costs an edit's hook about as much as one anchor does. */
const MAX_CONSTRUCTS = 6;
const MAX_ANSWERS = 200;
/** Less weight than this has faded, or never said much. */
const FAINT = 0.3;
/** The weight that gives confidence: more than one task's of one's own, or lenders who agree. */
const SUPPORT = { precedent: 1.2, borrowed: 0.15 };
const SMALL_WORDS = new Set('the and for with that this from into please can could you our should would will when then also add make use new all now'.split(' '));

const topicsOf = (text = ''): Set<string> => new Set(wordsOf(text).filter((word) => word.length > 2 && !SMALL_WORDS.has(word)).map((word) => word.replace(/s$/, '')));
const folderOf = (path: string): string => `folder:${path.slice(0, path.lastIndexOf('/') + 1)}`;
const namesFile = (request: string, path: string): boolean => request.includes(path.replace(/.*\//, ''));

function resembles(topics: ReadonlySet<string>, earlier: ReadonlySet<string>): boolean {
  const shared = [...earlier].filter((topic) => topics.has(topic)).length;
  return shared >= Math.min(2, Math.max(topics.size, earlier.size, 1)) && 2 * shared >= earlier.size && 4 * shared >= topics.size;
}

function subjectsOf({ signature: { conventions, files }, blamed }: Precedent): string[] {
  return [...blamed ?? conventions, ...files.flatMap((file) => [`file:${file}`, folderOf(file)])];
}

/** The one thing that a lone rejection can be held against: what was costly, a package, or what the user was asked about. */
function culpritsOf(precedent: Precedent): string[] {
  const { signature: { conventions, files }, blamed = conventions, reversibility, origin } = precedent;
  const notable = blamed.filter((convention) => !isEveryday(convention));
  if (origin === 'borrowed' || origin === 'bootstrap') return blamed.length === 1 ? blamed : notable.length === 1 ? notable : [];
  if (reversibility === 'costly') return files.length > 0 ? files.slice(0, 3).map((file) => `file:${file}`) : notable.filter((each) => each === `act:${gravestOf(notable)}`);
  return notable.length === 1 && precedent.reaction === 'override' ? notable.filter((convention) => convention.startsWith('dependency:')) : [];
}

/** How far some precedents favour each subject, with a task counted once. Below zero they are against it. */
function leaningsOf(precedents: readonly Precedent[], now: number): Map<string, number> {
  const leanings = new Map<string, number>();
  for (const task of groupBy(precedents.filter(({ outcome }) => outcome !== 'unknown'), (each) => each.task).values()) {
    const votes = new Map<string, number>();
    for (const precedent of task.filter(({ intervention }) => intervention !== 'irreducible')) {
      const vote = weightAt(precedent, now) * (isRejected(precedent) ? -1 : 1);
      for (const subject of subjectsOf(precedent)) if (Math.abs(vote) >= Math.abs(votes.get(subject) ?? 0)) votes.set(subject, vote);
    }
    for (const [subject, vote] of votes) leanings.set(subject, (leanings.get(subject) ?? 0) + vote);
  }
  return leanings;
}

export class Lessons {
  /** By subject, the surest first. */
  readonly misgivings = new Map<string, Misgiving>();
  readonly repeats: Repeats;
  private readonly leanings: [by: keyof typeof SUPPORT, Map<string, number>][];
  private readonly excused = new Set<string>();
  private readonly constructs: Construct[];
  private readonly answers: { precedent: Precedent; topics: Set<string> }[];
  private readonly questions: { misgiving: Misgiving; topics: Set<string> }[];

  constructor({ precedents, habits, borrowed, repeats, signalled, isSettled, verdictOn, now }: Sources) {
    const [own, lent] = [leaningsOf(precedents, now), leaningsOf(borrowed, now)];
    for (const subject of signalled) lent.delete(subject);
    this.leanings = [['precedent', own], ['borrowed', lent]];
    const doubt = (misgiving: Misgiving): void => {
      const { subject, resolvedBy } = misgiving;
      const yields = isSettled(subject) || (resolvedBy === 'borrowed' && signalled.has(subject));
      if (!yields && !this.misgivings.has(subject) && !this.excused.has(subject)) this.misgivings.set(subject, misgiving);
    };
    for (const { convention, except, firm, against, rejected } of habits) {
      doubt({ subject: convention, except, resolvedBy: 'precedent', confident: firm, precedent: against.at(-1) as Precedent, tasks: rejected });
    }
    for (const [resolvedBy, all, leanings, least] of [['precedent', precedents, own, FAINT], ['borrowed', borrowed, lent, SUPPORT.borrowed]] as const) {
      for (const precedent of all.filter((each) => isRejected(each) && isExplicit(each)).reverse()) {
        const verdict = verdictOn(precedent);
        for (const subject of culpritsOf(precedent).filter((each) => (leanings.get(each) ?? 0) <= -least)) {
          if (verdict === 'one-off' && !this.misgivings.has(subject)) this.excused.add(subject);
          doubt({ subject, except: [], precedent, tasks: 1, resolvedBy: verdict === 'standing' ? 'judge' : resolvedBy, confident: verdict === 'standing' });
        }
      }
    }
    this.repeats = repeats;
    this.constructs = [...this.misgivings.keys()].flatMap((subject) => CONSTRUCTS.filter((name) => subject === `construct:${name}`)).slice(0, MAX_CONSTRUCTS);
    this.answers = precedents.filter((each) => each.question !== undefined && weightAt(each, now) >= FAINT).slice(-MAX_ANSWERS)
      .map((precedent) => ({ precedent, topics: topicsOf(precedent.request) }));
    this.questions = [...this.misgivings.values()].filter(({ precedent }) => precedent.reversibility === 'costly' && precedent.origin !== 'borrowed')
      .map((misgiving) => ({ misgiving, topics: topicsOf(misgiving.precedent.request) }));
  }

  /** The costly rejections that neither precedent nor judge has settled. */
  get unsettled(): Precedent[] {
    return [...new Set(this.questions.filter(({ misgiving }) => !misgiving.confident).map(({ misgiving }) => misgiving.precedent))];
  }

  /** Those subjects of an edit on which there is a misgiving. It looks for nothing else, and so is free where there is none. */
  subjectsIn(edit: Edit): string[] {
    const packages = [...this.misgivings.keys()].some((subject) => subject.startsWith('dependency:'));
    const conventions = packages || this.constructs.length > 0 ? conventionsNow(edit, this.constructs, packages) : [];
    return conventions.filter((subject) => this.misgivings.has(subject) && !matches(edit.path, this.misgivings.get(subject)?.except ?? []));
  }

  /** The situation first, then own precedents, a borrowed prior and the judge. What none of them settles is left to the agent, or to the user. */
  resolve(request: string, subjects: readonly string[], path?: string): Resolution & { misgiving?: Misgiving } {
    const open = subjects.filter((subject) => subject.startsWith('file:') || !isNamedIn(subject, request));
    const misgiving = open.map((subject) => this.misgivings.get(subject)).find(Boolean);
    if (misgiving) return { resolvedBy: misgiving.resolvedBy, confident: false, misgiving };
    if (path === undefined ? open.length === 0 : namesFile(request, path)) return { resolvedBy: 'user', confident: true };
    const about = path === undefined ? open : [folderOf(path)];
    const [resolvedBy] = this.leanings.find(([by, leanings]) => about.every((subject) => (leanings.get(subject) ?? 0) >= SUPPORT[by])) ?? [];
    if (resolvedBy) return { resolvedBy, confident: true };
    return open.some((subject) => this.excused.has(subject)) ? { resolvedBy: 'judge', confident: true } : { resolvedBy: 'agent', confident: false };
  }

  /** A costly rejection that this request may bring about again, with the answer that the user has given since. */
  foresee(request: string): { misgiving: Misgiving; answer?: Precedent } | undefined {
    const topics = topicsOf(request);
    const { misgiving } = this.questions.find(({ misgiving: { subject }, topics: earlier }) => {
      const [kind, name] = partsOf(subject);
      return kind === 'file' ? resembles(topics, earlier) || namesFile(request, name) : resembles(topics, earlier) && !isNamedIn(subject, request);
    }) ?? {};
    const answer = misgiving && this.answers.findLast(({ precedent, topics: earlier }) => precedent.at > misgiving.precedent.at && resembles(topics, earlier));
    return misgiving && { misgiving, answer: answer?.precedent };
  }
}
