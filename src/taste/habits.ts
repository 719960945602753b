// Which conventions the user rejects more often than chance explains.
import { setImmediate as breathe } from 'node:timers/promises';
import { matches } from '../gate/globs';
import { groupBy } from '../gate/lists';
import { isEveryday, isNamedIn, partsOf, swapIn } from './conventions';
import { isExplicit, isOwn, isRejected, type Precedent, weightAt } from './precedent';

export interface Habit {
  convention: string;
  /** Where the user accepts it: a folder, or `:tests`. */
  except: string[];
  /** Enough to be proposed. Otherwise it is only a doubt. */
  firm: boolean;
  against: Precedent[];
  /** Tasks in which it was rejected, and in which it stayed. */
  rejected: number;
  kept: number;
  /** The share of other work that was rejected. */
  baseRate: number;
}

const TASKS = 3;
const CONSISTENCY = 0.65;
/** How much likelier than chance a habit must make the evidence, where only one convention could be blamed. */
const ODDS = 40;
const DOUBT_ODDS = 12;
/** An everyday convention is that much less likely to be the reason for a revert, and a habit must beat a companion by that much. */
const EVERYDAY_ODDS = 30;
const MARGIN_ODDS = 10;
/** Beta priors on the rate of rejection: of what a habit is against, and of anything else. */
const HABIT = [6, 1] as const;
const CHANCE = [0.5, 5] as const;
/** Work that drew no reaction endorses nothing, but shows how common a convention is. */
const EXPOSURE = 0.25;
const OTHER_AUTHOR = 0.7;
const MAX_HABITS = 20;
const MAX_CHOICES = 4;
const MAX_SWAPS = 5;

interface Case {
  precedent: Precedent;
  weight: number;
  rejected: boolean;
}

interface Tally {
  bad: number;
  good: number;
}

interface Suspect extends Habit {
  score: number;
}

function logGamma(x: number): number {
  return x < 7 ? logGamma(x + 1) - Math.log(x) : (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + 1 / (12 * x);
}
const logBeta = (a: number, b: number): number => logGamma(a) + logGamma(b) - logGamma(a + b);
const likelihood = ({ bad, good }: Tally, a: number, b: number): number => logBeta(a + bad, b + good) - logBeta(a, b);

const blames = ({ rejected, precedent: { blamed } }: Case, convention: string): boolean => rejected && (blamed?.includes(convention) ?? true);
const isMined = ({ precedent }: Case): boolean => precedent.origin === 'history';
const tasksOf = (cases: readonly Case[]): Map<string, Case[]> => groupBy(cases, ({ precedent }) => precedent.task);
const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** A rewrite that took out one of three conventions says three times as much of it as a revert would. */
function choicesIn({ blamed = [], signature: { conventions } }: Precedent): number {
  const kept = conventions.filter((convention) => !isEveryday(convention) && !blamed.includes(convention));
  return Math.min(MAX_CHOICES, 1 + kept.length / Math.max(1, blamed.length));
}

/** A task counts once, however many decisions it holds. */
function tally(tasks: Iterable<readonly Case[]>, isBad: (each: Case) => boolean): Tally {
  const total = { bad: 0, good: 0 };
  for (const cases of tasks) {
    const weights = cases.map(({ weight }) => weight);
    const share = sum(cases.filter(isBad).map(({ weight }) => weight)) / sum(weights);
    const weight = weights.reduce((most, each) => Math.max(most, each));
    total.bad += weight * share;
    total.good += weight * (1 - share);
  }
  return total;
}

const liesIn = ({ precedent: { signature: { files } } }: Case, areas: readonly string[]): boolean =>
  files.length > 0 && files.every((file) => areas.some((area) => (area === ':tests' ? matches(file, [area]) : file.startsWith(area.slice(0, -2)))));

/** The areas in which it was explicitly accepted, or let be, more than once and mostly. */
function acceptingAreas(cases: readonly Case[], convention: string): string[] {
  const folders = cases.flatMap(({ precedent }) => precedent.signature.files.slice(0, 1).flatMap((file) => {
    const parts = file.split('/').slice(0, -1);
    return [1, 2].filter((depth) => depth <= parts.length).map((depth) => `${parts.slice(0, depth).join('/')}/**`);
  }));
  const areas: string[] = [];
  for (const area of [':tests', ...[...new Set(folders)].sort((a, b) => a.length - b.length).slice(0, 30)]) {
    const inside = cases.filter((each) => liesIn(each, [area]) && !liesIn(each, areas));
    const { bad, good } = tally(tasksOf(inside).values(), (each) => blames(each, convention));
    if (tasksOf(inside.filter(({ precedent }) => precedent.outcome === 'good')).size >= 2 && good > 1.5 * bad) areas.push(area);
  }
  return areas;
}

/** The cases that are not yet explained, by task and by convention. */
class Evidence {
  readonly byConvention = new Map<string, Case[]>();
  private readonly tasks: Map<string, Case[]>;
  private readonly total: Tally;

  constructor(readonly cases: readonly Case[]) {
    this.tasks = tasksOf(cases.filter(({ precedent }) => precedent.origin === 'session'));
    this.total = tally(this.tasks.values(), ({ rejected }) => rejected);
    for (const each of cases.filter((one) => !isMined(one))) {
      for (const convention of each.precedent.signature.conventions) {
        if (!this.byConvention.get(convention)?.push(each)) this.byConvention.set(convention, [each]);
      }
    }
    // History holds only what was taken back, so it has no base rate. It may be the last of three witnesses, and no more.
    const mined = cases.filter((each) => isMined(each) && each.rejected).sort((a, b) => b.weight - a.weight);
    for (const [convention, [witness]] of groupBy(mined, ({ precedent }) => precedent.signature.conventions.filter((each) => !isEveryday(each)).join())) {
      const seen = this.byConvention.get(convention) ?? [];
      if (witness && tasksOf(seen.filter((each) => blames(each, convention))).size >= TASKS - 1) seen.unshift(witness);
    }
  }

  /** The log of the odds that a habit made these cases, and not the rate at which other tasks are rejected. */
  weigh(convention: string, cases: readonly Case[], except: string[] = []): Suspect {
    const tasks = tasksOf(cases);
    const own = tally(tasks.values(), (each) => blames(each, convention));
    const whole = tally([...tasks.keys()].map((task) => this.tasks.get(task)).filter((each) => each !== undefined), ({ rejected }) => rejected);
    const [a, b] = [CHANCE[0] + Math.max(0, this.total.bad - whole.bad), CHANCE[1] + Math.max(0, this.total.good - whole.good)];
    const against = cases.filter((each) => blames(each, convention) && isExplicit(each.precedent));
    const pointed = against.filter(({ precedent: { reaction, blamed } }) => reaction === 'override' && blamed && blamed.length <= 2);
    const handicap = (isEveryday(convention) && tasksOf(pointed).size < TASKS ? Math.log(EVERYDAY_ODDS) : 0) + except.length * Math.LN2;
    const aim = sum([...tasksOf(pointed).values()].map(([first]) => (first ? first.weight * Math.log(choicesIn(first.precedent)) : 0)));
    const consistent = own.bad >= CONSISTENCY * (own.bad + own.good);
    const rejected = tasksOf(against).size;
    return {
      convention, except, firm: false, rejected, kept: tasks.size - rejected, baseRate: a / (a + b), against: against.map(({ precedent }) => precedent),
      score: consistent ? likelihood(own, ...HABIT) - likelihood(own, a, b) + aim - handicap : -Infinity,
    };
  }

  /** Everywhere, or narrowed by counter-evidence, whichever fits better. */
  suspect(convention: string, cases: readonly Case[]): Suspect {
    const wide = this.weigh(convention, cases);
    const except = wide.rejected >= TASKS && wide.kept >= 2 ? acceptingAreas(cases, convention) : [];
    const narrow = except.length > 0 ? this.weigh(convention, cases.filter((each) => !liesIn(each, except)), except) : wide;
    return narrow.score > wide.score ? narrow : wide;
  }

  /** A companion fits about as well, and without it too little is left. */
  isRivalled({ convention, except, score, against }: Suspect, rival: Suspect): boolean {
    const shared = new Set(rival.against);
    if (score - rival.score >= Math.log(MARGIN_ODDS) || 2 * against.filter((each) => shared.has(each)).length < against.length) return false;
    const alone = (this.byConvention.get(convention) ?? []).filter((each) => !shared.has(each.precedent) && !liesIn(each, except));
    return this.weigh(convention, alone, except).score < Math.log(MARGIN_ODDS);
  }
}

function caseOf(precedent: Precedent, now: number): Case {
  const weight = weightAt({ ...precedent, weight: isExplicit(precedent) ? precedent.weight : Math.max(precedent.weight, EXPOSURE) }, now);
  const authority = precedent.by === undefined ? 1 : OTHER_AUTHOR;
  return { precedent, weight: Math.max(weight * authority, Number.EPSILON), rejected: isRejected(precedent) && isExplicit(precedent) };
}

/** One name put for another does not recur by chance, so it needs no base rate: only that it is seldom swapped back. */
function swapHabits(cases: readonly Case[]): Habit[] {
  const isSeenKept = (convention: string): boolean =>
    cases.some((each) => !isMined(each) && !blames(each, convention) && each.precedent.signature.conventions.includes(convention));
  const swaps = groupBy(cases.filter(({ rejected, precedent }) => rejected && precedent.reaction !== 'revert'), ({ precedent }) => swapIn(precedent) ?? '');
  return [...swaps].flatMap(([swap, made]) => {
    const [from = '', to = ''] = partsOf(swap)[1].split(' ');
    const back = swaps.get(`swap:${to} ${from}`) ?? [];
    const [rejected, kept] = [tasksOf(made).size, tasksOf(back).size];
    const named = made[0]?.precedent.signature.conventions.find((each) => isNamedIn(each, from) && !isNamedIn(each, to));
    const convention = named ?? swap;
    const firm = swap !== '' && !(named && isSeenKept(named))
      && rejected >= TASKS + 2 * kept && tally(tasksOf(made).values(), () => true).bad >= 1;
    return firm ? [{ convention, except: [], firm, rejected, kept, baseRate: 0, against: made.map(({ precedent }) => precedent) }] : [];
  }).sort((a, b) => b.rejected - a.rejected).slice(0, MAX_SWAPS);
}

/** The strongest suspect is taken first, and the rejections that it explains are then held against nothing else. */
export async function habitsIn(precedents: readonly Precedent[], now: number): Promise<Habit[]> {
  const usable = precedents.filter(({ intervention, question }) => intervention !== 'irreducible' && question === undefined);
  let evidence = new Evidence(usable.map((precedent) => caseOf(precedent, now)));
  const candidates = [...evidence.byConvention].filter(([convention, cases]) => !isEveryday(convention) && tasksOf(cases).size >= TASKS).length;
  // Among many conventions one is soon unlucky, and each is looked at again after every task.
  const bar = Math.log(ODDS * Math.max(1, candidates) ** 2);
  const habits: Habit[] = [];
  for (;;) {
    const suspects: Suspect[] = [];
    for (const [convention, cases] of evidence.byConvention) {
      if (cases.filter(({ rejected }) => rejected).length < 2 || habits.some((each) => each.convention === convention)) continue;
      suspects.push(evidence.suspect(convention, cases));
      if (cases.length > 100) await breathe();
    }
    const likely = suspects.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || a.convention.localeCompare(b.convention));
    const clear = likely.filter((each) => each.score >= Math.log(DOUBT_ODDS) && !likely.some((other) => other !== each && evidence.isRivalled(each, other)));
    const best = clear.find(({ score, rejected }) => score >= bar && rejected >= TASKS);
    if (!best || habits.length >= MAX_HABITS) {
      const found = [...habits, ...swapHabits(evidence.cases), ...clear.filter(({ rejected }) => rejected >= 2)];
      return found.filter((habit) => habit === found.find(({ convention }) => convention === habit.convention));
    }
    habits.push({ ...best, firm: true });
    const explained = new Set(best.against);
    evidence = new Evidence(evidence.cases.filter(({ precedent }) => !explained.has(precedent)));
    await breathe();
  }
}

/** Those that the user's own reactions bear out in several projects, and that none of their projects goes against. */
export async function personalHabits(precedents: readonly Precedent[], now: number): Promise<Habit[]> {
  const own = precedents.filter((each) => isOwn(each) && each.origin !== 'history');
  const projects = [...groupBy(own, ({ project }) => project).values()];
  if (projects.length < 2) return [];
  return (await habitsIn(own, now)).filter(({ firm, convention, except, against }) => {
    const rejections = new Set(against);
    const accepts = (each: Precedent): boolean =>
      each.outcome === 'good' && each.signature.conventions.includes(convention) && !each.signature.files.some((file) => matches(file, except));
    const tasks = (some: readonly Precedent[]): number => new Set(some.map(({ task }) => task)).size;
    const sides = projects.map((all) => ({ bad: tasks(all.filter((each) => rejections.has(each))), good: tasks(all.filter(accepts)) }));
    return firm && except.every((area) => area === ':tests') && sides.filter(({ bad }) => bad >= 2).length >= 2 && sides.every(({ bad, good }) => good <= bad);
  });
}
