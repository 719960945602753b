// "Sorry, I meant b.ts. a.ts is fine": the rule of the last prompt was for another file.
import type { Check } from '../gate/checks';
import { matches } from '../gate/globs';
import type { Source } from '../protocol';
import type { Draft } from './anchor';
import type { Lifting } from './lifting';
import { mentionedIn } from './mentions';
import { isName } from './reader/clauses';
import { namesFiles } from './reader/footing';
import { type Ground, pathsOf } from './reader/paths';
import type { Statement } from './reader/statement';
import { anyHas } from './reader/tokens';

/** Unless the file that was named by mistake is set free, the slip may as well be in the task. */
export function restated({ anchors, session }: Lifting, statements: readonly Statement[], source: Source, ground: Ground): Draft[] {
  const slip = statements.find(({ force, tokens }) => force === 'remark' && anyHas(tokens, 'meant'));
  const [rule, other] = slip ? anchors.filter((each) => each.session === session.id && each.source.turn === session.turn - 1 && each.checks.length > 0) : [];
  const [check, more] = rule?.checks ?? [];
  if (!slip || !rule || other || more || check?.kind !== 'protected' || !namesFiles(check)) return [];
  const paths = slip.tokens.filter(isName).flatMap(({ text }) => pathsOf(text.replace(/^\*/, ''), ground) ?? []);
  const rest = statements.filter((each) => each !== slip && !each.rule && (each.force === 'permit' || anyHas(each.tokens, 'mends', 'sign:relents'))).map(({ quote }) => quote).join(' ');
  if (paths.length !== 1 || paths.some((path) => matches(path, check.paths)) || mentionedIn(rest, [rule]).length === 0) return [];
  const { role, scope, lifetime, tied } = rule;
  const checks: Check[] = [{ ...check, paths }];
  return [{ role, scope, lifetime, tied, source, checks, quote: slip.quote, statement: `${slip.quote}, for "${rule.quote}"`, topics: slip.topics }];
}
