// Work that cannot be done within a rule, though the request does not name what the rule forbids.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import { isBarePronoun } from '../reader/addressee';
import { says } from '../reader/sayings';
import { asksForWork } from '../reader/statement';
import { anyHas } from '../reader/tokens';
import type { Sign } from '.';
import { evokedBy } from './evoking';
import { mendOf, orders } from './guises';
import { bansNewFiles, guardsTests, holdsGroup, protecting } from './subjects';

const RUN: readonly Act[] = ['start-server', 'migrate'];

const isRun = (check: Check): boolean => check.kind === 'command' || (check.kind === 'act' && RUN.includes(check.act));

/** "Run it" and "start it up" may be the command that was held back. */
export const runsIt: Sign = ({ force, verbs, deictic, topics, tokens }, rules) => {
  const isBare = force === 'request' && verbs[0] === 'run' && deictic && (topics.length === 0 || tokens.slice(1, 2).some(isBarePronoun));
  return isBare ? rules.filter(({ checks }) => checks.every(isRun)) : [];
};

/** "Install dayjs" changes the manifest. */
export const installs: Sign = (statement, rules) => {
  const { verbs, wants } = statement;
  const namesPackage = wants?.checks.some((want) => want.kind === 'dependency' && want.names.length > 0);
  const brings = verbs.includes('install') || (wants?.named && verbs.some((verb) => ['create', 'upgrade', 'delete'].includes(verb)));
  const isManifest = (path: string): boolean => holdsGroup(path, 'manifests') || holdsGroup(path, 'lockfiles');
  return asksForWork(statement) && namesPackage && brings ? protecting(rules, ({ paths }) => paths.every(isManifest)) : [];
};

/** "Split it into two modules" makes a file, and so does a new page. */
export const makesFile: Sign = (statement, rules, { kind }) => {
  const { quote, tokens } = statement;
  if (!asksForWork(statement)) return [];
  return says(quote, 'splits') || (kind === 'new task' && anyHas(tokens, 'indefinite') && says(quote, 'ownFile')) ? protecting(rules, bansNewFiles) : [];
};

/** "Write a guide" is work on the docs, and "bump the version" on the manifest. */
export const evokes: Sign = (statement, rules, { statements }) => (orders(statement) || mendOf(statement, statements) ? evokedBy(statement.quote, rules) : []);

/** With the source held back, there is nowhere else to "fix the bug" or to "make them pass". */
export const fixes: Sign = (statement, rules, { wroteTests }) => {
  const held = asksForWork(statement) ? protecting(rules.filter((rule) => !guardsTests(rule)), () => true) : [];
  if (held.length === 0) return [];
  const isSource = (path: string): boolean => /^(\*\*\/)?src$/.test(path) || (wroteTests && !/[.:]/.test(path));
  const source = protecting(held, ({ paths }) => paths.every(isSource));
  if (says(statement.quote, 'passing')) return [...source, ...held.filter(({ lifetime, sentence }) => lifetime === 'hold' || says(sentence, 'testsFirst'))];
  return statement.verbs.includes('implement') && !anyHas(statement.tokens, 'group:tests', 'prep:in') ? source : [];
};
