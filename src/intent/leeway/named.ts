// People grant an exception in more ways than a grammar can hold, but they nearly always name its object.
// So an action on the very thing that the user has just named is not sent back, unless they named it to some other end.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Effect } from '../../gate/effect';
import { runsOf } from '../../gate/effects/changes';
import type { Finding } from '../../gate/finding';
import { matches } from '../../gate/globs';
import { plainName } from '../../gate/verdict';
import type { Anchor } from '../anchor';
import { isOutward } from '../lifting';
import { holesIn } from '../openings';
import { isName } from '../reader/clauses';
import { says } from '../reader/sayings';
import { asksForWork, isTalk, type Statement } from '../reader/statement';
import { anyHas, has, isPast, meaningsIn, type Token } from '../reader/tokens';
import { denies, mendOf, opensQuestion, orders } from './guises';
import { isOnCode, targetsIn } from './requests';
import { isFileNamed, isNamed, isSpokenOf, namesIn, particularsIn, writesOne } from './talked-over';

const AGAINST: readonly Statement['force'][] = ['ban', 'reject', 'contrast', 'keep', 'hold', 'question'];

/** It neither asks about its matter, nor rules it out, nor puts it off. */
const isFor = (statement: Statement): boolean => !AGAINST.includes(statement.force) && !denies(statement) && !anyHas(statement.tokens, 'mark:asIs', 'sign:rule')
  && !statement.marks.has('hedge') && !says(statement.quote, 'someday') && !says(statement.quote, 'misgiving');

/** An order counts. What is only told counts if it is not over and done, and no order with an object of its own stands beside it. */
function bearing(statements: readonly Statement[]): Statement[] {
  const ordersOther = statements.some((each) => each.force === 'question' || ((asksForWork(each) || each.imperative) && each.topics.length > 0));
  return statements.filter((each, at) => isFor(each) && !opensQuestion(each, statements[at + 1])).filter((each) => {
    if (mendOf(each, statements) || anyHas(each.tokens, 'cue:fine', 'cue:permit')) return true;
    return each.force === 'remark' && !orders(each) ? !ordersOther && !each.tokens.some(isPast) : !each.hearsay;
  });
}

/** "Hop over to release/3.2", "see if test_cart.py passes". A file that is to be changed is not thereby to be run or committed. */
function givesArgument(statement: Statement, effects: readonly Effect[]): boolean {
  const given = isOnCode(statement) && !anyHas(statement.tokens, 'prep:to') ? [] : statement.tokens.filter((token) => isName(token) || /^[\da-f]{6,}$/.test(token.text));
  return given.length > 0 && runsOf(effects).some(({ args }) => given.some(({ text }) => args.includes(text)));
}

/** "Save that as a commit". Not "fix the commit hook". */
function asksForAct(statement: Statement, act: Act): boolean {
  const isMeant = (token: Token, at: number, tokens: readonly Token[]): boolean => has(token, `act:${act}`) && !token.inflected
    && (has(tokens[at - 1], 'indefinite') ? tokens[at + 1]?.kind !== 'word' : !isOnCode(statement) && !has(tokens[at - 1], 'article'));
  return orders(statement) && !isTalk(statement.verbs) && statement.tokens.some(isMeant);
}

/** Tests that fail are mended in the code. */
const groupsIn = (tokens: readonly Token[]): string[] => meaningsIn(tokens, 'group').filter((group) => group !== 'tests').map((group) => `:${group}`);

function names(statement: Statement, rule: Anchor, check: Check, { path, name }: Finding, effects: readonly Effect[]): boolean {
  const { tokens } = statement;
  // A rule that was made to last does not give way to an everyday word.
  const targets = isTalk(statement.verbs) && statement.force !== 'permit' ? [] : targetsIn(statement).filter((token) => rule.scope === 'session' || isName(token));
  switch (check.kind) {
    case 'protected': case 'only-paths':
      return path !== undefined && (isFileNamed(path, namesIn(targets.filter(isName))) || matches(path, groupsIn(targets))
        || writesOne(path, new Set([...particularsIn(statement.quote)].filter((each) => each.includes('.'))), effects));
    case 'dependency': return name !== undefined && isNamed(name, namesIn(targets));
    case 'construct': case 'symbol':
      return !statement.verbs.includes('delete') && !anyHas(tokens, 'symptom') && isSpokenOf(rule, check, targets);
    case 'command': return !isTalk(statement.verbs) && check.words.every((word) => namesIn(targets).has(plainName(word))) && (check.words.length === 1 || orders(statement));
    case 'act':
      return !isOutward(check) && (!statement.marks.has('later') || statement.upToAgent) && (asksForAct(statement, check.act) || givesArgument(statement, effects));
    default: return false;
  }
}

/** Where the prompt was understood to open the rule, it has said how far. */
export function isJustNamed(rule: Anchor, finding: Finding, statements: readonly Statement[], effects: readonly Effect[]): boolean {
  const isSettled = statements.some(({ wants, signs }) => signs.has('insists') || signs.has('reaffirms') || (wants && holesIn(rule.checks, wants).length > 0));
  // "Exception: legacy.d.ts"
  const isExcepted = statements[0]?.excepts && isFileNamed(finding.path ?? '', namesIn(statements.flatMap(({ tokens }) => tokens.filter(isName))));
  return !isSettled && (isExcepted || bearing(statements).some((each) => rule.checks.some((check) => names(each, rule, check, finding, effects))));
}
