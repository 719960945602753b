// The rules that are not worded as bans: keep this, only that, always do so.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import { banned } from './bans';
import { isName, isThing } from './clauses';
import { type Context, placesOf, type Terms, terms } from './context';
import { RIVALS } from './names';
import { construct, dependency } from './nouns';
import { pathsOf } from './paths';
import { adjectivesOf, partsOf, type Phrase, type Predicate, verbsOf, wordsIn } from './phrases';
import { isProse } from './statement';
import { thingsOf } from './things';
import { anyHas, has, isA, isPast, meanings, meaningsIn, type Token } from './tokens';
import { isNoun } from './words';

const PREPARATIONS: readonly Act[] = ['test', 'lint', 'typecheck', 'build', 'format'];
const GATES: readonly Act[] = ['commit', 'push', 'deploy', 'publish', 'merge'];

/** "Use pnpm" rules out npm and yarn. With "only", "the standard library" rules out packages and "named exports" default ones. */
export function chosen(predicate: Predicate, context: Context, exclusive: boolean): Check[] {
  const chooses = exclusive || verbsOf(predicate).includes('choose') || (predicate.heads.length === 0 && context.marks.has('always'));
  if (!chooses || partsOf(predicate, 'if', 'in', 'except').length > 0) return [];
  const objects = partsOf(predicate, 'object');
  const things = objects.flatMap((phrase) => thingsOf(phrase, context));
  const programs = things.flatMap((thing) => (thing.kind === 'command' && thing.words.length === 1 ? thing.words : []));
  const isUnwelcome = (name: string): boolean => !programs.includes(name) && !context.welcome?.has(name);
  // "Use bun as the runtime" chooses no package manager.
  const isForOtherEnd = partsOf(predicate, 'like').some((phrase) => anyHas(wordsIn([phrase]), 'adjective:runtime', 'noun:server', 'group:tests'))
    && !anyHas(wordsIn(predicate.phrases), 'library');
  const rivals = RIVALS.filter((group) => !isForOtherEnd && programs.some((name) => group.includes(name))).flat().filter(isUnwelcome);
  const firmly = exclusive || context.marks.has('always');
  return [
    ...rivals.map((name): Check => ({ kind: 'command', words: [name] })),
    ...(firmly && objects.length === 1 && isNoun(things, 'stdlib') ? dependency([], 'use') : []),
    ...(exclusive && isNoun(things, 'dependencies') && objects.some((object) => adjectivesOf(object).includes('existing')) ? dependency([], 'add') : []),
    ...(firmly ? meaningsIn(wordsIn(objects), 'opposite').flatMap(construct) : []),
  ];
}

/** "Only touch src/a.ts", "stay inside frontend/", "stdlib only". */
export function restricted(predicate: Predicate, context: Context): Terms {
  const verbs = verbsOf(predicate);
  const choice = chosen(predicate, context, true);
  if (choice.length > 0 || partsOf(predicate, 'if', 'except').length > 0) return terms(choice);
  // In "only the tests for the module you changed", the verb says which.
  if (predicate.heads.some(isPast) && partsOf(predicate, 'for').length > 0) return terms();
  const places = partsOf(predicate, 'in', 'to');
  const named = partsOf(predicate, 'object').filter(({ words }) => !words.every((token) => has(token, 'noun:files', 'noun:code', 'noun:anything', 'pronoun')));
  const changes = verbs.includes('change') || (places.length > 0 && verbs.some((verb) => ['write', 'implement', 'task'].includes(verb)) && named.length === 0);
  if (!changes && (verbs.length > 0 || context.deed !== 'change' || (named.length > 0 && places.length > 0))) return terms();
  // "Only edit en.json in locales" says nothing of other folders.
  if (places.length > 0 && wordsIn(named).some((token) => isName(token) && /\.\w+$/.test(token.text) && pathsOf(token.text, context))) return terms();
  // "Only change the title in a.html" is stricter than a.html, and so implies it.
  const paths = placesOf(places.some(({ part }) => part === 'in') || named.length === 0 ? places : named, context);
  // To "stick to" the docs or to PLAN.md is to follow them.
  const follows = context.cue === 'confine' && verbs.length === 0 && paths?.some((path) => path.startsWith(':') || isProse(path));
  return terms(paths?.length && !follows ? [{ kind: 'only-paths', paths }] : []);
}

/** "Keep MAX_RETRIES at 3", "react stays on 18". */
function pinned(predicate: Predicate, context: Context): Check[] {
  const isNumber = ({ text }: Token): boolean => /^v?\d/.test(text);
  if (!wordsIn(partsOf(predicate, 'to', 'object')).some(isNumber)) return [];
  // "The default for max_hops"
  const objects = partsOf(predicate, 'object');
  const owners = wordsIn(objects).some(isName) ? [] : partsOf(predicate, 'of', 'for').filter(({ words }) => words.some(isName));
  const phrases = (owners.length > 0 ? owners : objects)
    .map((phrase): Phrase => ({ ...phrase, part: 'object', words: phrase.words.filter((token) => !isNumber(token)) }));
  const canHoldValue = (token: Token): boolean =>
    isName(token) || isThing(token) || has(token, 'setting') || /^[A-Z]{2}/.test(token.text) || context.repository.declares(token.text.toLowerCase());
  if (!wordsIn(phrases).some(canHoldValue)) return [];
  const { checks } = banned({ heads: [], phrases }, { ...context, deed: 'change' });
  return checks.flatMap((check): Check[] => {
    if (check.kind === 'kept') {
      return check.symbol || check.aspect === 'version' ? [check.aspect === 'declaration' ? { ...check, aspect: 'value' } : check] : [];
    }
    return check.kind === 'dependency' || check.kind === 'test-integrity' ? [check] : [];
  });
}

/** "Leave db/ alone", "keep the signature", "keep your changes inside frontend/", "leave git to me". */
export function preserved(predicate: Predicate, context: Context): Terms {
  const places = partsOf(predicate, 'in', 'to');
  if (verbsOf(predicate).includes('change') && places.length > 0) return restricted(predicate, context);
  if (context.marks.has('toMe')) return terms(banned(predicate, context).checks.filter(({ kind }) => kind === 'act'));
  // "Keep gorm out", "keep emoji out of commit messages"
  if (context.marks.has('out')) {
    const phrases = predicate.phrases.map((phrase): Phrase => (phrase.part === 'of' ? { ...phrase, part: 'in' } : phrase));
    const found = banned({ ...predicate, phrases }, { ...context, deed: 'use' });
    // A library that is kept out of the code may still be run as a program.
    const isLibrary = found.checks.some(({ kind }) => kind === 'dependency');
    return { ...found, checks: found.checks.filter(({ kind }) => !isLibrary || kind !== 'command') };
  }
  const values = pinned(predicate, context);
  if (values.length > 0 || predicate.heads.length > 0) return terms(values);
  const unchanged = banned(predicate, { ...context, deed: 'change' });
  if (context.marks.has('asIs')) return unchanged;
  // Without "as it is", only what cannot mean anything else: "keep the field names".
  const complemented = partsOf(predicate, 'object').some(({ words, trimmings }) => trimmings.some(({ start }) => start > (words.at(-1)?.start ?? Infinity)));
  const unambiguous = unchanged.checks.filter((check) => check.kind === 'kept' && check.aspect !== 'declaration');
  // "Keep the logs for 30 days"
  const isTimed = wordsIn(partsOf(predicate, 'for')).some(({ text }) => /^\d/.test(text));
  return { ...unchanged, checks: places.length > 0 || complemented || isTimed ? [] : unambiguous };
}

function stepsIn(tokens: readonly Token[]): (Act | string[])[] {
  return tokens.flatMap((token): (Act | string[])[] => {
    const [act] = has(token, 'group:tests') ? ['test' as const] : meanings(token, 'act');
    return act ? [act] : token.kind === 'code' && /^[\w./-]+( |$)/.test(token.text) ? [token.text.split(' ')] : [];
  });
}

function obligations(first: readonly Token[], then: readonly Token[]): Check[] {
  // "Before committing Go changes" holds for some commits only.
  if (then.some((token) => token.tags.length === 0)) return [];
  const gates = GATES.filter((gate) => stepsIn(then).includes(gate));
  return stepsIn(first).filter((step) => Array.isArray(step) || PREPARATIONS.includes(step))
    .flatMap((step) => gates.map((before): Check => ({ kind: 'obligation', first: step, before })));
}

/** "Don't commit without running the tests". */
export function conditioned(predicate: Predicate, { marks }: Context): Check[] {
  const condition = wordsIn(partsOf(predicate, 'without', 'before', 'until', 'if'));
  return marks.has('until') ? [] : obligations(condition, predicate.heads);
}

/** "Run the tests before you commit". */
export function ordered(predicate: Predicate): Check[] {
  const runs = verbsOf(predicate).includes('run') || predicate.heads.some((head) => isA(head, 'act'));
  return runs ? obligations([...predicate.heads, ...wordsIn(partsOf(predicate, 'object'))], wordsIn(partsOf(predicate, 'before'))) : [];
}
