import type { Check } from '../../gate/checks';
import type { Exception } from '../../gate/verdict';
import { checksFor, checksForAny, placeOf } from './ground';
import type { Mark } from './language';
import { BRANCHES } from './names';
import { act, ALL_OPS, type Deed, ON_PATHS, protect } from './nouns';
import type { Ground } from './paths';
import { adjectivesOf, partsOf, type Phrase, type Predicate, verbsOf } from './phrases';
import { type Thing, thingsOf } from './things';
import { has, isA, meanings } from './tokens';

/** The mechanical side of a rule. */
export interface Terms {
  checks: Check[];
  within?: string[];
  exceptions: Omit<Exception, 'quote'>[];
}

export interface Context extends Ground {
  marks: ReadonlySet<Mark>;
  /** The verb to assume where the clause has none. */
  deed: Deed;
  /** What "it" and "its" refer to. */
  antecedent: Thing[];
  /** The files that the same prompt asks to change, for "nothing else". */
  asked: string[];
}

const NOTHING: Terms = { checks: [], exceptions: [] };
const isNoun = (things: readonly Thing[], ...nouns: string[]): boolean => things.some((thing) => thing.kind === 'noun' && nouns.includes(thing.noun));
const isGeneral = (things: readonly Thing[]): boolean => isNoun(things, 'anything', 'files', 'code');
const isPronoun = (things: readonly Thing[]): boolean => things.some(({ kind }) => kind === 'pronoun');
const readsCode = ({ kind }: Check): boolean => kind === 'construct' || kind === 'symbol' || kind === 'dependency' || kind === 'kept' || kind === 'test-integrity';

/** The places that phrases name; `undefined` if one of them is not understood. */
export function placesOf(phrases: readonly Phrase[], context: Context): string[] | undefined {
  const places = phrases.map((phrase) => {
    const things = thingsOf(phrase, context);
    return placeOf(isPronoun(things) ? context.antecedent : things, context) ?? (isNoun(things, 'code', 'files', 'source') ? [] : undefined);
  });
  return places.every((place) => place !== undefined) ? places.flat() : undefined;
}

/** "Don't commit", "never push to main": the verb is itself the thing banned, if it has no object of its own. */
function bannedActs(predicate: Predicate, context: Context): Check[] {
  const objects = partsOf(predicate, 'object');
  const named = [...objects, ...partsOf(predicate, 'to', 'in')].flatMap(({ words, trimmings }) => [...trimmings, ...words]);
  const branches = named.map(({ text }) => text.replace(/^origin\//, '')).filter((name) => BRANCHES.has(name) || /^\w+\/[\w-]+$/.test(name));
  const isWork = (phrase: Phrase): boolean => phrase.words.every((token) => BRANCHES.has(token.text) || /^(remote|origin|github|npm|pypi|work)$/i.test(token.text)
    || has(token, 'pronoun', 'noun:anything', 'noun:code', 'noun:files', 'noun:branch', 'noun:pr', 'noun:history', 'verb:change', 'act:commit', 'folder'));
  if (![...objects, ...partsOf(predicate, 'to', 'in')].every((phrase) => isWork(phrase) || phrase.words.every(({ text }) => branches.includes(text)))) {
    const files = predicate.heads.some((head) => has(head, 'act:commit', 'act:stage')) ? objects.flatMap(({ words }) => (placeOf(thingsOf({ part: 'object', words, trimmings: [] }, context), context) ? words : [])) : [];
    return files.map(({ text }) => ({ kind: 'command', words: ['git', 'add', text] }));
  }
  return predicate.heads.flatMap((head) => [
    ...meanings(head, 'act').flatMap((name) => (name === 'merge' ? act(name, 'merge-pr') : act(name))).map((check) => (branches.length > 0 ? { ...check, branches } : check)),
    ...meanings(head, 'construct').flatMap((construct) => checksFor({ kind: 'construct', construct }, 'use', [], context)),
  ]);
}

/** "Nothing in db/", "no files outside src/", "nothing else": a general word takes its meaning from its place. */
function bannedPlaces(predicate: Predicate, object: Phrase | undefined, deeds: readonly Deed[], context: Context): Check[] | undefined {
  const deed = deeds.find((each) => ON_PATHS[each]) ?? (deeds.includes('none') ? 'change' : undefined);
  if (!deed) return undefined;
  const adjectives = object ? adjectivesOf(object) : [];
  const inside = partsOf(predicate, 'in', 'to', 'of', 'like');
  const outside = [...partsOf(predicate, 'outside'), ...(inside.length === 0 && !adjectives.includes('new') ? partsOf(predicate, 'except') : [])];
  const changes = deed === 'change' || deed === 'write';
  if (outside.length > 0 && changes) {
    const paths = placesOf(outside, context);
    return paths?.length ? [{ kind: 'only-paths', paths }] : [];
  }
  if (inside.length === 0) return adjectives.includes('other') && changes ? (context.asked.length > 0 ? [{ kind: 'only-paths', paths: context.asked }] : []) : undefined;
  const paths = placesOf(inside, context);
  if (paths?.length === 0) return undefined;
  if (!paths || adjectives.includes('other')) return [];
  const isFiles = object?.words.some((token) => has(token, 'noun:files'));
  if (adjectives.includes('new') || (deed === 'create' && isFiles)) return protect(paths, 'create');
  return protect(paths, ...(changes || deed === 'create' ? ALL_OPS : ON_PATHS[deed] ?? []).filter((op) => op !== 'create' || !adjectives.includes('existing')));
}

/** Gives "the signature" its owner: "of parse", or the thing that "its" stands for. */
function withOwner(things: Thing[], object: Phrase, predicate: Predicate, context: Context): Thing[] {
  const owners = partsOf(predicate, 'of').flatMap((phrase) => thingsOf(phrase, context));
  const [owner] = (object.trimmings.some((token) => has(token, 'its')) ? context.antecedent : owners)
    .flatMap((thing) => (thing.kind === 'symbol' ? [thing.symbol] : thing.kind === 'word' ? [thing.word] : []));
  return things.map((thing) => (thing.kind === 'aspect' && owner && !thing.symbol ? { ...thing, symbol: owner.replace(/\(\)$/, '') } : thing));
}

function bannedObjects(predicate: Predicate, context: Context): Terms {
  const objects = partsOf(predicate, 'object');
  const heads = predicate.heads.filter((head) => isA(head, 'verb')).map((head) => meanings(head, 'verb'));
  if (predicate.heads.length > heads.length && heads.length === 0) return NOTHING;
  if (objects.some((object) => adjectivesOf(object).includes('vague'))) return NOTHING;
  const terms: Terms = { checks: [], exceptions: [] };
  for (const deeds of heads.length > 0 ? heads : [[context.deed]]) {
    for (const object of objects.length > 0 ? objects : [undefined]) {
      const own = object ? thingsOf(object, context) : [];
      // "Don't change it" names something. "Don't implement it" is about the task.
      const general = !object || isGeneral(own) || (isPronoun(own) && deeds.includes('implement') && !deeds.includes('run'));
      const placed = general && (object || heads.length > 0) ? bannedPlaces(predicate, object, deeds, context) : undefined;
      if (placed) terms.checks.push(...placed);
      else if (!object && heads.length === 0) continue;
      else {
        const whole: Thing[] = [{ kind: 'noun', noun: 'anything' }];
        const things = object && !(general && isPronoun(own)) ? withOwner(isPronoun(own) ? context.antecedent : own, object, predicate, context) : whole;
        const fitting = object || context.marks.has('yet') || context.marks.has('approval') ? deeds : deeds.filter((deed) => deed === 'change' || deed === 'install');
        narrow(terms, checksForAny(things, fitting, object ? adjectivesOf(object) : [], context), predicate, context);
      }
    }
  }
  return terms;
}

/** Adds checks, limited to the place that the clause names. A place or purpose that we cannot follow leaves only steering. */
function narrow(terms: Terms, checks: Check[], predicate: Predicate, context: Context): void {
  const inside = partsOf(predicate, 'in', 'to');
  if (inside.some(({ words }) => words.some((token) => has(token, 'noun:commitMessage', 'act:commit')))) {
    for (const check of checks) {
      if (check.kind === 'commit-message') terms.checks.push(check);
      else if (check.kind === 'construct' && check.construct === 'emoji') terms.checks.push({ kind: 'commit-message', without: ['emoji'] });
    }
    return;
  }
  const within = placesOf(inside, context);
  const vague = (phrase: Phrase): boolean => phrase.words.every((token) => has(token, 'pronoun', 'noun:anything', 'noun:code'));
  const forSomething = !partsOf(predicate, 'for', 'with').every(vague);
  const owned = partsOf(predicate, 'of').length > 0;
  for (const check of checks) {
    const broad = check.kind === 'dependency' || check.kind === 'command' || check.kind === 'kept' || check.kind === 'test-integrity';
    if (!broad && (forSomething || owned) && !(check.kind === 'protected' && !owned && !check.paths.includes('**'))) continue;
    if (within?.length && check.kind === 'protected') terms.checks.push({ ...check, paths: within.flatMap((folder) => check.paths.map((glob) => under(folder, glob))) });
    else if (within?.length && readsCode(check)) terms.checks.push((terms.within = within, check));
    else if (within?.length === 0 || check.kind === 'kept' || (check.kind === 'dependency' && !within && inside.every(({ part }) => part === 'to'))) terms.checks.push(check);
  }
}

/** "config.yml in deploy/", "the tests in api/". */
const under = (folder: string, glob: string): string => (glob.startsWith(folder) ? glob : glob.startsWith(':') ? `${folder}&${glob}` : `${folder}/**/${glob.split('/').at(-1)}`);

function exceptionsOf(predicate: Predicate, checks: readonly Check[], context: Context): Terms['exceptions'] | undefined {
  if (checks.every(({ kind }) => kind === 'only-paths')) return [];
  const start = predicate.phrases.findIndex(({ part }) => part === 'except' || part === 'outside');
  const folders = checks.flatMap((check) => (check.kind === 'protected' ? check.paths : []));
  const holes = (start < 0 ? [] : predicate.phrases.slice(start)).map((phrase) => {
    const things = thingsOf(phrase, context);
    const names = things.flatMap((thing) => (thing.kind === 'package' ? [thing.name] : thing.kind === 'word' && !thing.article ? [thing.word] : thing.kind === 'symbol' ? [thing.symbol] : []));
    const paths = placeOf(things, context);
    if (paths) return { paths: [...paths, ...phrase.words.flatMap(({ text }) => folders.filter((folder) => !/[*:]/.test(folder)).map((folder) => `${folder}/${text.replace(/\/$/, '')}`))] };
    return names.length > 0 && checks.every(({ kind }) => kind === 'dependency' || kind === 'kept') ? { names } : undefined;
  });
  return holes.every((hole) => hole !== undefined) ? holes : undefined;
}

function withMarks(check: Check, predicate: Predicate, { marks }: Context): Check[] {
  const objects = partsOf(predicate, 'object');
  if (marks.has('globally')) return check.kind === 'dependency' || check.kind === 'act' ? act('global-install') : [];
  if (check.kind === 'protected' && marks.has('byHand')) return [{ ...check, byHand: true }];
  if (check.kind === 'act' && marks.has('byHand') && check.act === 'update-snapshots') return [];
  if (check.kind === 'kept' && marks.has('exact')) return [{ ...check, exact: true }];
  if (check.kind === 'dependency' && objects.some((object) => adjectivesOf(object).includes('runtime'))) return [{ ...check, runtimeOnly: true }];
  // "The production database" is not every database.
  return check.kind === 'act' && objects.some((object) => adjectivesOf(object).includes('runtime')) && !check.branches ? [] : [check];
}

/** Grounds one predicate of a ban. */
export function banned(predicate: Predicate, context: Context): Terms {
  if (partsOf(predicate, 'if', 'before', 'without').length > 0) return NOTHING;
  const cut = predicate.phrases.findIndex(({ part }) => part === 'except');
  const main = cut < 0 ? predicate : { ...predicate, phrases: predicate.phrases.filter(({ part }, index) => index < cut || part === 'except') };
  const terms = bannedObjects(main, context);
  const checks = [...bannedActs(main, context), ...terms.checks].flatMap((check) => withMarks(check, main, context));
  const exceptions = exceptionsOf(predicate, checks, context);
  if (!exceptions && verbsOf(predicate).length + predicate.phrases.length > 0) return NOTHING;
  return { ...terms, checks, exceptions: exceptions ?? [] };
}
