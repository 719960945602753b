// How the rest of a clause limits a ban: "in tests", "for money", "with --force".
import type { Check } from '../../gate/checks';
import { cluesOf } from './banned-acts';
import { isThing, isVerb } from './clauses';
import { type Context, placesOf, type Terms, terms } from './context';
import { ROOT } from './ground';
import { BRANCHES, PROGRAMS, REMOTES } from './names';
import { PRODUCTION } from './nouns';
import { adjectivesOf, partsOf, type Phrase, type Predicate, wordsIn } from './phrases';
import { thingsOf } from './things';
import { anyHas, has, isOnly, type Token } from './tokens';

/** "config.yml in deploy/", "the tests in api/". */
function under(folder: string, glob: string): string {
  if (glob.startsWith(folder)) return glob;
  if (folder === ROOT && !glob.startsWith(':')) return glob.split('/').at(-1) ?? glob;
  return glob.startsWith(':') ? `${folder}&${glob}` : `${folder}/**/${glob.split('/').at(-1)}`;
}

/** "For anything" and "as a type" leave a ban as wide as it was. */
function narrows({ part, words, trimmings }: Phrase): boolean {
  if (words.length === 0 && anyHas(trimmings, 'selector')) return true;
  if (part === 'like') return words.length === 0 || !words.every((token) => has(token, 'definition') && !isThing(token));
  return !words.every((token) => has(token, 'pronoun', 'noun:anything', 'noun:code', 'noun:files'));
}

/** What may follow a flag: "--target prod". */
const isValue = ({ tags, text }: Token): boolean => tags.length === 0 || BRANCHES.has(text);

const programsIn = (phrases: readonly Phrase[]): string[] =>
  (phrases.length === 1 ? wordsIn(phrases).map(({ text }) => text).filter((text) => PROGRAMS.has(text)) : []);

/** "From npm" and "as a dependency" hold for any package. */
const saysNothing = ({ part, words }: Phrase): boolean =>
  part === 'like' && words.length > 0 && words.every((token) => has(token, 'noun:dependencies') || REMOTES.has(token.text.toLowerCase()));

/** "Libraries like lodash" and "packages with a GPL licence" are not all. A package that the project has serves other ends than the one named. */
function ofPackages(check: Extract<Check, { kind: 'dependency' }>, phrases: readonly Phrase[], context: Context): Check[] {
  const purposes = phrases.filter((phrase) => !saysNothing(phrase));
  const kinds = purposes.filter(({ part }) => part !== 'for');
  const [program] = programsIn(kinds.filter(({ part }) => part === 'with'));
  if (program) return check.op === 'add' ? [{ kind: 'command', words: [program, 'install'] }] : [];
  if (check.names.length > 0) {
    const isInUse = check.op === 'use' && purposes.length > 0 && check.names.some((name) => context.repository.declares(name));
    return isInUse || kinds.length > 0 ? [] : [check];
  }
  const examples = kinds.flatMap((phrase) => (phrase.part === 'like' ? thingsOf(phrase, context) : []));
  const names = examples.flatMap((thing) => (thing.kind === 'package' ? [thing.name] : []));
  return kinds.length === 0 || names.length > 0 ? [{ ...check, names }] : [];
}

/** Limits checks to the place and purpose that the clause names. One that we cannot follow leaves only steering. */
export function narrowed(checks: readonly Check[], predicate: Predicate, context: Context): Terms {
  const places = [...partsOf(predicate, 'in', 'to'), ...partsOf(predicate, 'like').filter((phrase) => placesOf([phrase], context)?.length)];
  const within = placesOf(places, context);
  const purposes = partsOf(predicate, 'for', 'with', 'of', 'like').filter((phrase) => !places.includes(phrase) && narrows(phrase));
  const [means] = purposes[0]?.part === 'with' ? purposes[0].words : [];
  const value = wordsIn(purposes.slice(0, 1)).find(({ start }) => start === (means?.end ?? NaN) + 1);
  const near = cluesOf([...purposes, ...(within ? [] : places)]);
  const inProduction = wordsIn(places).some((token) => has(token, 'noun:production'));
  const stages = wordsIn(places).map(({ text }) => text).filter((text) => BRANCHES.has(text));
  const everywhere = context.marks.has('throughout')
    || places.some((place) => adjectivesOf(place).includes('whole') || wordsIn([place]).some((token) => has(token, 'noun:anything')));
  const namesFiles = anyHas(wordsIn(partsOf(predicate, 'object')), 'noun:files');
  const fitted = checks.flatMap((check): Check[] => {
    switch (check.kind) {
      case 'construct': case 'symbol':
        // "Don't silence warnings with #[allow(dead_code)]" names the very thing.
        if (within && means?.kind === 'code' && purposes.length === 1) return [{ kind: 'symbol', symbol: means.text }];
        return within && purposes.length === 0 ? [check] : near.length > 0 ? [{ ...check, near }] : [];
      // "Keep the version as a comment", "don't rename functions like that", "comments with ticket numbers"
      case 'kept': return means || purposes.some((phrase) => phrase.part === 'like' && anyHas(wordsIn([phrase]), 'indefinite', 'pronoun')) ? [] : [check];
      case 'test-integrity': return purposes.some(({ part }) => part === 'like') ? [] : [check];
      case 'dependency': return within || (check.op !== 'use' && places.every(({ part }) => part === 'to')) ? ofPackages(check, purposes, context) : [];
      case 'protected':
        if (!within || purposes.some(({ part }) => part === 'of' || check.paths.some((glob) => /^[*:]+\w*$/.test(glob)))) return [];
        // "Don't add .js to ./providers" is about a name.
        if (check.paths.some((glob) => glob.includes('*.')) && places.some(({ part }) => part === 'to') && !namesFiles) return [];
        // "No test code in library code" is about what files hold.
        if (within.some((folder) => check.paths.some((glob) => folder.endsWith(`!${glob}`)))) return [];
        return [within.length > 0 ? { ...check, paths: within.flatMap((folder) => check.paths.map((glob) => under(folder, glob))) } : check];
      case 'command':
        // "Don't pass --full-refresh to dbt"
        if (check.words[0]?.startsWith('-')) return [{ ...check, words: [...programsIn([...places, ...purposes]).slice(0, 1), ...check.words] }];
        if (means?.text.startsWith('-')) {
          return within?.length === 0 ? [{ ...check, words: [...check.words, means.text, ...(value && isValue(value) ? [value.text] : [])] }] : [];
        }
        // "In the prod namespace": such a command has to name it.
        if (!within && purposes.length === 0 && stages.length === 1) return [{ ...check, words: [...check.words, ...stages] }];
        if (purposes.some(({ part, words }) => part !== 'for' || words.some((token) => !isVerb(token) && !isThing(token)))) return [];
        // An editor is banned for editing, not for reading.
        if (partsOf(predicate, 'purpose').length > 0 && ['sed', 'perl'].includes(String(check.words))) return [{ ...check, words: [...check.words, '-i'] }];
        return within?.length === 0 ? [everywhere ? { ...check, words: [...check.words, '.'] } : check] : [];
      case 'act':
        if (inProduction) return [{ ...check, targets: PRODUCTION }];
        // A migration is run on nothing but a database.
        if (check.act === 'migrate' && purposes.length === 0 && places.every(({ words }) => isOnly(words, 'noun:database'))) return [check];
        return within?.length === 0 && (purposes.length === 0 || means?.kind === 'code') ? [check] : [];
      // "Don't write code to generate it" rules out one way of doing it.
      case 'read-only': return within?.length === 0 && purposes.length + partsOf(predicate, 'purpose').length === 0 ? [check] : [];
      default: return within?.length === 0 && purposes.length === 0 ? [check] : [];
    }
  });
  return { ...terms(fitted), within: within?.length && fitted.some(({ kind }) => kind !== 'protected') ? within : undefined };
}
