// The rules that are not worded as bans: keep this, only that, always do so.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import { banned, type Context, placesOf, type Terms } from './bans';
import { RIVALS } from './names';
import { dependency } from './nouns';
import { partsOf, type Predicate, verbsOf } from './phrases';
import { thingsOf } from './things';
import { has, meanings, type Token } from './tokens';

export const terms = (checks: Check[]): Terms => ({ checks, exceptions: [] });
const wordsOf = ({ heads, phrases }: Predicate): Token[] => [...heads, ...phrases.flatMap(({ words, trimmings }) => [...trimmings, ...words])];

/** "Use pnpm" rules out npm and yarn, and "the standard library" rules out all packages. */
export function chosen(predicate: Predicate, context: Context, exclusive: boolean): Check[] {
  if (!exclusive && (!verbsOf(predicate).includes('use') || partsOf(predicate, 'if', 'in').length > 0)) return [];
  const things = partsOf(predicate, 'object').flatMap((phrase) => thingsOf(phrase, context));
  const programs = things.flatMap((thing) => (thing.kind === 'command' && thing.words.length === 1 ? thing.words : []));
  const rivals = RIVALS.filter((group) => programs.some((name) => group.includes(name))).flat().filter((name) => !programs.includes(name));
  return [
    ...rivals.map((name): Check => ({ kind: 'command', words: [name] })),
    ...(exclusive && things.length === 1 && things[0]?.kind === 'noun' && things[0].noun === 'stdlib' ? dependency([], 'use') : []),
  ];
}

/** "Only touch src/a.ts", "stay inside frontend/", "stdlib only". */
export function restricted(predicate: Predicate, context: Context): Terms {
  const verbs = verbsOf(predicate);
  const choice = chosen(predicate, context, true);
  if (choice.length > 0 || partsOf(predicate, 'if').length > 0) return terms(choice);
  const changes = verbs.length > 0 ? verbs.some((verb) => verb === 'change' || verb === 'write') : context.deed === 'change';
  const objects = partsOf(predicate, 'object');
  const places = partsOf(predicate, 'in', 'to');
  const named = objects.filter((object) => !object.words.every((token) => has(token, 'noun:files', 'noun:code', 'noun:anything', 'pronoun')));
  // "Only change the title in a.html" is stricter than a.html, and so implies it.
  const paths = changes ? placesOf(places.length > 0 ? places : named, context) : undefined;
  return terms(paths?.length ? [{ kind: 'only-paths', paths }] : []);
}

/** "Leave db/ alone", "keep the signature", "keep your changes inside frontend/". */
export function preserved(predicate: Predicate, context: Context): Terms {
  if (verbsOf(predicate).includes('change') && partsOf(predicate, 'in', 'to').length > 0) return restricted(predicate, context);
  const unchanged = banned({ ...predicate, heads: [] }, { ...context, deed: 'change' });
  if (predicate.heads.length > 0) return terms([]);
  if (context.marks.has('asIs')) return unchanged;
  // Without "as it is", only what cannot mean anything else: "keep the field names".
  return { ...unchanged, checks: partsOf(predicate, 'in', 'to').length > 0 ? [] : unchanged.checks.filter((check) => check.kind === 'kept' && check.aspect !== 'declaration') };
}

function actsIn(tokens: readonly Token[]): (Act | string[])[] {
  return tokens.flatMap((token): (Act | string[])[] => {
    if (has(token, 'group:tests')) return ['test'];
    const [act] = meanings(token, 'act');
    return act ? [act] : token.kind === 'code' && /^[\w./-]+( |$)/.test(token.text) ? [token.text.split(' ')] : [];
  });
}

function obligations(first: readonly Token[], then: readonly Token[]): Check[] {
  const gates = actsIn(then).filter((act): act is Act => ['commit', 'push', 'deploy', 'publish', 'merge'].includes(String(act)));
  return actsIn(first).filter((act) => Array.isArray(act) || ['test', 'lint', 'typecheck', 'build', 'format'].includes(act))
    .flatMap((act) => gates.map((before): Check => ({ kind: 'obligation', first: act, before })));
}

/** "Don't commit without running the tests". */
export function conditioned(predicate: Predicate, { marks }: Context): Check[] {
  const condition = partsOf(predicate, 'without', 'before', 'until').flatMap(({ words }) => words);
  return marks.has('until') ? [] : obligations(condition, predicate.heads);
}

/** "Run the tests before you commit", "use conventional commits". */
export function required(predicate: Predicate): Check[] {
  const words = wordsOf(predicate);
  const then = partsOf(predicate, 'before').flatMap((phrase) => phrase.words);
  const runs = verbsOf(predicate).includes('run') || predicate.heads.some((head) => meanings(head, 'act').length > 0);
  const checks = runs ? obligations(words.filter((token) => !then.includes(token)), then) : [];
  if (words.some((token) => has(token, 'noun:conventional'))) checks.push({ kind: 'commit-message', conventional: true });
  const limit = words.findIndex(({ text }, at) => /^\d{2,3}$/.test(text) && /^char/i.test(words[at + 1]?.text ?? ''));
  if (limit >= 0 && words.some((token) => has(token, 'noun:commitMessage'))) checks.push({ kind: 'commit-message', maxSubject: Number(words[limit]?.text) });
  return checks;
}
