// A request that speaks of what a rule forbids, though too loosely to lift it.
import type { Check } from '../../gate/checks';
import { isOutward } from '../lifting';
import { isName, isThing, isVerb, opensCondition } from '../reader/clauses';
import type { Deed } from '../reader/nouns';
import { says } from '../reader/sayings';
import { asksForWork, pathsIn, type Statement } from '../reader/statement';
import { anyHas, has, type Token } from '../reader/tokens';
import type { Sign } from '.';
import { denies, isFragment, MAX_BARE, mendOf, orders, prescribes, reports } from './guises';
import { goesOn, guardsTests, namedIn, spokenOf } from './subjects';

const ON_CODE: readonly Deed[] = ['change', 'write', 'create', 'implement', 'delete', 'rename', 'replace'];
const BRINGING: readonly Deed[] = ['create', 'use', 'skip'];

const isOnCode = ({ verbs }: Statement): boolean => verbs.some((verb) => ON_CODE.includes(verb)) && !verbs.includes('run');

/** It says what to go by: "like a.ts", "with the helper from a.ts", "use a.ts". */
const opensSource = (token: Token): boolean =>
  !has(token, 'loose') && has(token, 'prep:like', 'prep:with', 'prep:for', 'prep:except', 'prep:outside', 'verb:use', 'verb:inspect', 'verb:run');

export function targetsIn({ tokens }: Statement): readonly Token[] {
  // What stands before a permission does not qualify it: "she asks if we can change a.ts".
  const from = Math.max(0, tokens.findIndex((token) => has(token, 'cue:permit')));
  const end = tokens.findIndex((token, at) => at >= from && opensSource(token));
  return tokens.slice(0, end < 0 ? undefined : end);
}

/** Tests that fail are mended in the code, unless it is said that they are to change. */
function changesTests(statement: Statement, mend: Statement | undefined): boolean {
  const { tokens, quote, topics } = statement;
  return (prescribes(statement) && !anyHas(tokens, 'verb:use', 'verb:run') && !says(quote, 'passing'))
    || says(quote, 'faultyTest')
    || (mend?.verbs.some((verb) => verb === 'change' || verb === 'task') ?? false)
    || (isFragment(statement) && topics.length === 1);
}

/** "The Dockerfile should use node 22", "the readme is out of date, fix it", "jot this down in the changelog" */
export const namesIt: Sign = (statement, rules, { statements, ground }) => {
  const { force, commandLike, quote } = statement;
  if (!['remark', 'request', 'require', 'question'].includes(force)) return [];
  const mend = mendOf(statement, statements);
  const asks = force === 'remark' ? commandLike || orders(statement) || prescribes(statement) || says(quote, 'faultyTest') : asksForWork(statement);
  const named = asks || mend ? namedIn(targetsIn(statement), rules, ground) : [];
  // Where the prompt names a file to change, the work is there.
  if (named.length === 0 || statements.some(({ wants }) => pathsIn(wants?.checks).some((path) => /\.\w+$/.test(path)))) return [];
  return named.filter((rule) => !guardsTests(rule) || changesTests(statement, mend));
};

/** "Fix the build" and "remove the comments" ask for neither. Nor does "delete the banner" for a file's deletion. */
function isAskedFor(check: Check, statement: Statement, verbs: readonly Deed[]): boolean {
  const { tokens, deictic, topics, wants, force, quote } = statement;
  switch (check.kind) {
    // What cannot be taken back needs plainer words: a command for it is lifted, and "straight to main" is all that is left.
    case 'act': return (!isOnCode(statement) || tokens.some((token, at) => has(token, `act:${check.act}`) && has(tokens[at - 1], 'indefinite') && !tokens[at + 1]))
      && (!isOutward(check) || isFragment(statement));
    case 'command': return !isOnCode(statement) || deictic || anyHas(tokens, 'act:build');
    case 'test-integrity': return deictic;
    case 'construct': case 'symbol':
      return !verbs.includes('delete') && (force === 'remark' || verbs.length === 0 || verbs.some((verb) => BRINGING.includes(verb)));
    case 'protected': {
      const isOnFiles = (deictic && topics.length === 0) || tokens.some((token) => isName(token) && /\/|\.\w+$/.test(token.text));
      return isOnFiles && check.paths.includes('**') && !check.ops.includes('create');
    }
    case 'dependency':
      if (check.names.length > 0) return says(quote, 'afterAll');
      if (check.op === 'remove') return deictic;
      return (verbs.includes('install') && !wants?.vague) || anyHas(tokens, 'setsUp') || (isFragment(statement) && tokens.length <= 2);
    default: return false;
  }
}

/** "I'll push it myself", "so I can push" */
const isUsers = ({ tokens, force }: Statement): boolean => force === 'remark' && anyHas(tokens, 'offer', 'sign:proposes') && !anyHas(tokens, 'request');

/** "Bring the dev server back up", "that deserves a comment, add one", "nuke it" */
export const asksForSubject: Sign = (statement, rules, { statements }) => {
  if ((!orders(statement) && !prescribes(statement)) || isUsers(statement)) return [];
  const verbs = [...statement.verbs, ...mendOf(statement, statements)?.verbs ?? []];
  return spokenOf(statement.tokens, rules).filter(({ checks }) => checks.some((check) => isAskedFor(check, statement, verbs)));
};

/** For a rule about files or code, it is enough to bring its subject up, unless that is to ask, to deny or to report. */
export const bringsUp: Sign = (statement, rules, { statements, ground }) => {
  const { force, tokens } = statement;
  const tellsFact = force === 'remark' && (anyHas(tokens.slice(1), 'is') || anyHas(tokens, 'mark:please')) && !anyHas(tokens, 'modal', 'ought', 'cue:permit')
    && !has(statements[0]?.tokens[0], 'answer:ok');
  const asks = force === 'question' || (opensCondition(tokens) && statements.at(-1)?.force === 'question');
  // "Same change for prod" keeps nothing the same.
  const keeps = anyHas(tokens, 'cue:keep', 'sign:rule') || anyHas(tokens.slice(1), 'mark:asIs');
  if (asks || keeps || tellsFact || denies(statement) || reports(statement)) return [];
  // People compare with a package far more often than they ask for it in passing.
  const isTerse = isFragment(statement) || (tokens.length <= MAX_BARE && has(statements[0]?.tokens[0], 'answer:ok', 'answer:yes'));
  const isWanted = isTerse || says(mendOf(statement, statements)?.quote ?? '', 'bringingIn');
  const own = rules.filter((rule) => goesOn(rule) && (isWanted || rule.checks.every(({ kind }) => kind !== 'dependency')));
  if (own.length === 0) return [];
  const nouns = tokens.filter((token) => !isVerb(token) || isThing(token));
  return [...spokenOf(nouns, own), ...namedIn(tokens, own, ground).filter((rule) => !guardsTests(rule))];
};
