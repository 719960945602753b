import type { Check } from '../../gate/checks';
import { bannedActs } from './banned-acts';
import { type Context, placesOf, type Terms, terms } from './context';
import { checksForAny, placeOf } from './ground';
import { GIT_LOOK_UPS } from './names';
import { narrowed } from './narrowing';
import { act, ALL_OPS, type Deed, ON_PATHS, PRODUCTION, protect } from './nouns';
import { adjectivesOf, partsOf, type Phrase, type Predicate, wordsIn } from './phrases';
import { isForATime } from './statement';
import { thingsOf } from './things';
import { anyHas, has, isA, meanings } from './tokens';
import { isNoun, isPronoun, type Thing } from './words';

const MAX_ASKED = 3;
const ANYTHING: Thing[] = [{ kind: 'noun', noun: 'anything' }];

/** "Nothing in db/", "no files outside src/", "nothing else": a general word takes its meaning from its place. */
function bannedPlaces(predicate: Predicate, object: Phrase | undefined, deeds: readonly Deed[], context: Context): Check[] | undefined {
  const deed = deeds.find((each) => ON_PATHS[each]) ?? (deeds.includes('none') ? 'change' : undefined);
  if (!deed) return undefined;
  const adjectives = adjectivesOf(object);
  const changes = (deed === 'change' || deed === 'write') && !adjectives.includes('new');
  const inside = partsOf(predicate, 'in', 'to', 'of', 'like');
  const outside = [...partsOf(predicate, 'outside'), ...(inside.length === 0 ? partsOf(predicate, 'except') : [])];
  if (changes && (outside.length > 0 || (inside.length === 0 && adjectives.includes('other')))) {
    // "The rest of the file" is not the other files, and a long list of files is not meant as complete.
    const definite = object?.trimmings.some((token) => has(token, 'article') && !has(token, 'construct:any-type'));
    const oneFile = definite && object?.words.some((token) => has(token, 'noun:files') && token.common === false);
    const others = context.asked.length <= MAX_ASKED && !oneFile && context.cue !== 'reject' ? context.asked : [];
    const paths = outside.length > 0 ? placesOf(outside, context) : others;
    return paths?.length ? [{ kind: 'only-paths', paths }] : [];
  }
  const paths = placesOf(inside, context);
  // "Nothing in there", with no telling where.
  if (paths?.length === 0) return wordsIn(inside).some((token) => has(token, 'pronoun') && !has(token, 'here')) ? [] : undefined;
  // "Nothing in this file" is not about the file that is to be changed.
  if (!paths || adjectives.includes('other') || (anyHas(wordsIn(inside), 'noun:thisFile') && !context.file)) return [];
  const files = object?.words.some((token) => has(token, 'noun:files'));
  const ops = (deed === 'create' && files) || (adjectives.includes('new') && !paths.every((path) => /\.\w+$/.test(path))) ? ['create' as const] : deed === 'create' ? ALL_OPS : ON_PATHS[deed] ?? [];
  return protect(paths, ...ops.filter((op) => op !== 'create' || !adjectives.includes('existing')));
}

const isGuess = (thing: Thing): boolean => (thing.kind === 'word' ? !thing.vouched : thing.kind === 'command' && thing.guessed === true);

const bareWordOf = (thing: Thing): string[] => (thing.kind === 'word' && !thing.article ? [thing.word] : []);

/** Gives "the signature" its owner: "of parse", or the thing that "its" stands for. */
function withOwner(things: Thing[], object: Phrase, predicate: Predicate, context: Context): Thing[] {
  const refersBack = anyHas(object.trimmings, 'its');
  const owners = refersBack ? context.antecedent : partsOf(predicate, 'of', 'in', 'to').flatMap((phrase) => thingsOf(phrase, context));
  const inFile = owners.some(({ kind }) => kind === 'path');
  const named = owners.flatMap((thing) => (thing.kind === 'symbol' && !inFile ? [thing.symbol.replace(/\(\)$/, '')] : bareWordOf(thing)));
  const packages = owners.filter(({ kind }) => kind === 'package');
  return things.flatMap((thing) => {
    if (thing.kind !== 'aspect' || thing.symbol) return [thing];
    return thing.aspect === 'version' && packages.length > 0 ? packages : [{ ...thing, symbol: named[0] }];
  });
}

/** What a verb with no object is about: "it is generated, don't edit", "don't upgrade to react 19", "don't implement yet". */
function implied({ heads, phrases }: Predicate, deeds: readonly Deed[], context: Context): Thing[] {
  const { antecedent, marks } = context;
  const waits = isForATime(marks);
  if (deeds.includes('upgrade') && phrases.length > 0) return phrases.flatMap((phrase) => thingsOf({ ...phrase, words: phrase.words.slice(0, 1) }, context));
  // "Don't do it" is about what was just named.
  const doIt = anyHas(heads, 'deed') && !marks.has('yet') && !marks.has('until');
  if ((antecedent.length > 0 && !waits && !deeds.includes('implement')) || doIt || (anyHas(heads, 'answer:go') && !waits)) return antecedent;
  // "No skipping"
  if (deeds.includes('skip') && heads.every((head) => has(head, 'verb:skip', 'verb:weaken')) && phrases.every(({ words }) => words.length === 0)) {
    return [{ kind: 'noun', noun: 'tests' }];
  }
  const alsoAnAct = heads.some((head) => isA(head, 'act')) || deeds.includes('run');
  const alters = deeds.some((deed) => ['change', 'install', 'implement', 'upgrade'].includes(deed));
  // "Don't install on the laptop" leaves other places open, and "with pip" other means.
  const isPlaced = !waits && phrases.some(({ part, words }) => ['in', 'to', 'for', 'with', 'like'].includes(part) && words.length > 0);
  const isSpecific = !waits && heads.every((head) => has(head, 'specific'));
  return isSpecific || marks.has('byHand') || marks.has('switch') || isPlaced || heads.length === 0 || (alsoAnAct && !waits) || !alters ? [] : ANYTHING;
}

/** What the object stands for, once its pronouns are followed. */
function thingsMeant(own: Thing[], object: Phrase, predicate: Predicate, context: Context): Thing[] {
  const { antecedent, marks, deed, file } = context;
  if (isNoun(own, 'thisFile')) return file ? own : antecedent;
  // "The file" is one that we do not know, and so are "the files" that are not to be removed.
  const isDefinite = isNoun(own, 'files') && anyHas(object.trimmings, 'definite') && !adjectivesOf(object).includes('other');
  const removes = adjectivesOf(object).length === 0 && anyHas(predicate.heads, 'verb:delete', 'verb:rename', 'verb:move');
  if (isDefinite && (object.words[0]?.common === false || removes)) return [];
  const points = isPronoun(own) || (own.some((thing) => thing.kind === 'aspect' && !thing.symbol) && anyHas(object.trimmings, 'that'));
  const things = withOwner(points ? antecedent : own, object, predicate, context);
  // "This is read-only for now"
  return things.length === 0 && isPronoun(own) && deed === 'change' && (marks.has('yet') || marks.has('until')) ? ANYTHING : things;
}

/** Which senses of the verb apply to these things, the likeliest first. */
function deedsMeant(things: readonly Thing[], { heads, phrases }: Predicate, deeds: readonly Deed[], context: Context): readonly Deed[] {
  // A command or a package that is "off limits" is not to be used.
  const isTool = things.some((thing) => (thing.kind === 'command' && !thing.guessed) || (thing.kind === 'package' && !context.repository.declares(thing.name)));
  if (context.cue === 'untouchable' && isTool && !placeOf(things, context)) return ['use'];
  if (!deeds.includes('implement') || (deeds.includes('run') && isNoun(things, 'server', 'migrations'))) return deeds;
  if (things === context.antecedent) return [...context.done ?? [], 'none'];
  // "Don't do anything" and "don't start" are about the work, not about running it.
  const aboutWork = isNoun(things, 'anything') && !heads.some((head) => isA(head, 'act')) && phrases.every(({ part }) => ['object', 'until', 'purpose', 'except'].includes(part));
  return aboutWork ? ['implement'] : deeds;
}

function bannedObject(predicate: Predicate, object: Phrase | undefined, deeds: readonly Deed[], context: Context): Terms {
  // "Run" makes a program of any word. "Do", a verb that is only implied, and one that "no" makes a noun of, do not.
  const isLoose = predicate.heads.every((head) => has(head, 'loose') || (context.cue === 'no' && !head.inflected));
  const isKnownWord = object?.words.length === 1 && isA(object.words[0], 'verb') && !isA(object.words[0], 'act');
  // "There are old logs, don't add any"
  const addsAny = object?.words.length === 0 && object.trimmings.every(({ text, kind }) => kind === 'word' && text === 'any') && deeds.includes('create');
  const own = (addsAny ? [{ kind: 'pronoun' } as const] : object ? thingsOf(object, context) : []).filter((thing) => !((isLoose || isKnownWord)
    && deeds.includes('run') && isGuess(thing)));
  const onlyPadding = object?.words.length === 0 && object.trimmings.every((token) => has(token, 'padding', 'adjective:new'));
  const empty = own.length === 0 && onlyPadding && (deeds.includes('skip') || deeds.includes('install'));
  // "Don't change it" names something. "Don't implement it" is about the task.
  const stated = object && !empty && !(isPronoun(own) && deeds.includes('implement') && !isNoun(context.antecedent, 'server', 'migrations')) ? object : undefined;
  const general = stated ? isNoun(own, 'anything', 'files', 'code') : predicate.heads.length > 0;
  const placed = general ? bannedPlaces(predicate, stated, deeds, context) : undefined;
  if (placed) return terms(placed);
  // "Never run anything with sudo"
  const tools = general && deeds.includes('run') ? partsOf(predicate, 'with') : [];
  const means = tools.flatMap((phrase) => checksForAny(thingsOf(phrase, context), ['use'], [], context));
  if (means.length > 0 && means.every(({ kind }) => kind === 'command')) return terms(means);
  const things = stated ? thingsMeant(own, stated, predicate, context) : implied(predicate, deeds, context);
  const checks = checksForAny(things, deedsMeant(things, predicate, deeds, context), adjectivesOf(stated), context);
  return stated ? narrowed(checks, predicate, context) : terms(checks);
}

/** "No emoji in commit messages", "don't mention Claude in commits". */
function bannedInMessages(predicate: Predicate): Check[] {
  return wordsIn(partsOf(predicate, 'object')).flatMap((token): Check[] => {
    if (has(token, 'noun:attribution')) return [{ kind: 'commit-message', without: ['attribution'] }];
    if (has(token, 'noun:body')) return [{ kind: 'commit-message', without: ['body'] }];
    if (has(token, 'construct:emoji')) return [{ kind: 'commit-message', without: ['emoji'] }];
    return token.kind === 'code' || token.kind === 'speech' ? [{ kind: 'commit-message', withoutText: [token.text] }] : [];
  });
}

function bannedObjects(predicate: Predicate, context: Context): Terms[] {
  const objects = partsOf(predicate, 'object');
  if (wordsIn(partsOf(predicate, 'in', 'to')).some((token) => has(token, 'noun:commitMessage', 'act:commit'))) {
    const credits = anyHas(predicate.heads, 'verb:mention') && objects.length === 0;
    return [terms(credits ? [{ kind: 'commit-message', without: ['attribution'], withoutText: ['Claude'] }] : bannedInMessages(predicate))];
  }
  // "No needless comments or logs" does not ban all logs.
  if (objects.some((object) => adjectivesOf(object).includes('vague'))) return [];
  const verbs = predicate.heads.length > 0 ? predicate.heads.map((head) => meanings(head, 'verb')).filter(({ length }) => length > 0) : [[context.deed]];
  return verbs.flatMap((deeds) => (objects.length > 0 ? objects : [undefined]).map((object) => bannedObject(predicate, object, deeds, context)));
}

/** `undefined` if one of them is not understood. */
function exceptionsOf(phrases: readonly Phrase[], checks: readonly Check[], context: Context): Terms['exceptions'] | undefined {
  const onlyLooks = checks.every((check) => check.kind === 'act' && check.act === 'git-write') && wordsIn(phrases).every(({ text }) => GIT_LOOK_UPS.has(text));
  if (onlyLooks || checks.every(({ kind }) => kind === 'only-paths')) return [];
  const folders = checks.flatMap((check) => (check.kind === 'protected' ? check.paths : [])).filter((folder) => !/[*:]/.test(folder));
  const holes = phrases.map((phrase) => {
    const things = thingsOf(phrase, context);
    const paths = placeOf(things, context);
    if (paths && checks.every(({ kind }) => kind !== 'act' && kind !== 'command')) {
      return { paths: [...paths, ...phrase.words.flatMap(({ text }) => folders.map((folder) => `${folder}/${text.replace(/\/$/, '')}`))] };
    }
    const names = things.flatMap((thing) => (thing.kind === 'package' ? [thing.name] : thing.kind === 'symbol' ? [thing.symbol] : bareWordOf(thing)));
    return names.length > 0 && checks.every(({ kind }) => kind === 'dependency' || kind === 'kept') ? { names } : undefined;
  });
  return holes.every((hole) => hole !== undefined) ? holes : undefined;
}

function withMarks(check: Check, predicate: Predicate, { marks }: Context): Check[] {
  const runtime = partsOf(predicate, 'object').some((object) => adjectivesOf(object).includes('runtime'));
  if (marks.has('globally')) return check.kind === 'dependency' || check.kind === 'act' || (check.kind === 'command' && check.words.at(-1) === 'install') ? act('global-install') : [];
  switch (check.kind) {
    case 'protected': return [marks.has('byHand') ? { ...check, byHand: true } : check];
    case 'command': return [marks.has('byHand') ? { ...check, direct: true } : check];
    case 'kept': return [marks.has('exact') ? { ...check, exact: true } : check];
    case 'dependency': return [runtime ? { ...check, runtimeOnly: true } : check];
    case 'act':
      if (marks.has('byHand') && ['update-snapshots', 'create-migration', 'test', 'test-all'].includes(check.act)) return [];
      return [runtime ? { ...check, targets: PRODUCTION } : check];
    default: return [check];
  }
}

/** Checks that apply to different files cannot share an anchor, so the first decides. */
export function join(all: readonly Terms[]): Terms {
  const grounded = all.filter(({ checks }) => checks.length > 0);
  const alike = grounded.filter(({ within }) => String(within) === String(grounded[0]?.within));
  const checks = new Map(alike.flatMap((each) => each.checks).map((check) => [JSON.stringify(check), check]));
  return { checks: [...checks.values()], within: alike[0]?.within, exceptions: alike.flatMap(({ exceptions }) => exceptions) };
}

/** "When you commit" is the only time that a flag of that act could be given. */
const isItsOccasion = ({ part, words }: Phrase): boolean =>
  part === 'if' && words.some((token) => isA(token, 'act')) && words.every((token) => isA(token, 'act') || has(token, 'you'));

/** Grounds one predicate of a ban. */
export function banned(predicate: Predicate, context: Context): Terms {
  // "On every save" is a condition too.
  const recurs = partsOf(predicate, 'to', 'for').some((phrase) => adjectivesOf(phrase).includes('each'));
  const bansFlag = wordsIn(partsOf(predicate, 'object', 'with')).some(({ text }) => text.startsWith('--'));
  if (partsOf(predicate, 'if', 'before', 'without').some((phrase) => !bansFlag || !isItsOccasion(phrase)) || recurs) return terms();
  const cut = predicate.phrases.findIndex(({ part }) => part === 'except' || part === 'outside');
  const provisos = cut < 0 ? [] : predicate.phrases.slice(cut).filter(({ part, words }) => part !== 'purpose' && words.length > 0);
  const phrases = predicate.phrases.filter((phrase) => !provisos.includes(phrase) || phrase.part === 'except' || phrase.part === 'outside');
  const main = { ...predicate, phrases };
  const found = join([terms(bannedActs(main, context)), ...bannedObjects(main, context)]);
  const checks = found.checks.flatMap((check) => withMarks(check, main, context));
  const exceptions = exceptionsOf(provisos, checks, context);
  return exceptions ? { ...found, checks, exceptions } : terms();
}
