import type { Check } from '../../gate/checks';
import type { Context } from './bans';
import { checksFor, placeOf } from './ground';
import { act, type Deed, protect } from './nouns';
import { adjectivesOf, partsOf, type Predicate, verbsOf } from './phrases';
import { mentionsOf } from './things';
import { has, meanings } from './tokens';

/** What a request or a permission needs to be allowed, in the form of the checks that would forbid it. */
export interface Wants {
  checks: Check[];
  /** The files it is limited to: "any is fine in tests". */
  within: string[];
  /** Its object is "it", or left out. */
  vague: boolean;
  /** It names a package that we know to be one. */
  named: boolean;
}

const ANY_DEED: Deed[] = ['use', 'none', 'change', 'create', 'delete', 'run', 'skip', 'upgrade'];
const WORK: readonly Deed[] = ['change', 'write', 'create', 'delete', 'rename', 'move', 'replace', 'implement', 'task', 'upgrade'];

export function wantsOf(predicate: Predicate, context: Context, permission: boolean): Wants {
  const verbs = verbsOf(predicate);
  const deeds = predicate.heads.length === 0 && permission ? ANY_DEED : verbs;
  const works = deeds.some((deed) => WORK.includes(deed));
  const wants: Wants = { checks: predicate.heads.flatMap((head) => act(...meanings(head, 'act'))), within: [], vague: true, named: false };
  // "Fix the tests" may mean the code under them, while "fix a.ts" means a.ts.
  const unspecific = !deeds.some((deed) => deed !== 'task' && deed !== 'implement' && deed !== 'run');
  for (const phrase of partsOf(predicate, 'object', 'in', 'to', 'of', 'with', 'for')) {
    const things = mentionsOf(phrase, context);
    const isObject = phrase.part === 'object' || phrase.part === 'of';
    if (isObject && !things.some(({ kind }) => kind === 'pronoun') && phrase.words.length > 0) wants.vague = false;
    wants.named ||= things.some(({ kind }) => kind === 'package');
    const place = placeOf(things, context);
    if (place && phrase.part !== 'object' && phrase.part !== 'with') wants.within.push(...place);
    if (place && works && (phrase.part === 'in' || phrase.part === 'to' || (isObject && things.some(({ kind }) => kind === 'path'))) && !(unspecific && place[0]?.startsWith(':'))) {
      wants.checks.push(...protect(place, 'change', ...(context.repository.exists(place[0] ?? '') && /\.\w+$/.test(place[0] ?? '') ? [] : ['create' as const])));
    }
    for (const thing of things) {
      const named = thing.kind === 'package' || thing.kind === 'word' || thing.kind === 'command' || thing.kind === 'symbol' || thing.kind === 'construct';
      // "Rewrite it with axios", "move it to redis", "add pillow".
      const adopts = named && (phrase.part === 'with' || (phrase.part === 'to' && thing.kind === 'package') || (isObject && deeds.some((deed) => deed === 'create' || deed === 'install')));
      const own = thing.kind === 'word' ? { ...thing, article: false } : thing;
      const fitting: Deed[] = [...(isObject ? deeds : []), ...(adopts ? ['use' as const] : []), ...(isObject && thing.kind === 'aspect' && works && !unspecific && permission ? ['change' as const] : [])];
      wants.checks.push(...fitting.flatMap((deed) => checksFor(own, deed, adjectivesOf(phrase), context)));
      if (thing.kind === 'word' && (adopts || (isObject && deeds.includes('use')))) wants.checks.push(...checksFor({ kind: 'package', name: thing.word.toLowerCase() }, 'use', [], context));
    }
  }
  if (predicate.heads.some((head) => has(head, 'verb:install')) && context.marks.has('globally')) wants.checks.push(...act('global-install'));
  return wants;
}
