// What tells for or against a prompt having asked for an action that an earlier rule forbids. bench/leeway/fit.ts finds out how much.
import type { Check } from '../../gate/checks';
import type { Effect } from '../../gate/effect';
import { filesOf, runsOf } from '../../gate/effects/changes';
import type { Finding } from '../../gate/finding';
import { matches } from '../../gate/globs';
import { cuesIn, withoutHeeding } from '../agent-message';
import type { Anchor } from '../anchor';
import { isOutward } from '../lifting';
import { mentionedIn, shared, stemsOf } from '../mentions';
import { concernsCode } from '../openings';
import { isName } from '../reader/clauses';
import type { Ground } from '../reader/paths';
import { asksForWork, type Statement } from '../reader/statement';
import { anyHas, isPast, meanings, type Token } from '../reader/tokens';
import { evokedBy } from './evoking';
import { denies, mendOf, orders } from './guises';
import { targetsIn } from './requests';
import { spokenOf, textOf } from './subjects';
import { isFileNamed, isNamed, linesAdded, namesIn } from './talked-over';

/** An action that would be sent back, and the last exchange before it. A hold on all work is weighed without one. */
export interface Case {
  rule: Anchor;
  finding?: Finding;
  effects?: readonly Effect[];
  message: string;
  statements: readonly Statement[];
}

/** A count is a trait in this many grades. */
const MAX_GRADE = 3;
const MAX_CHANGE = 4000;
const MAX_QUESTION = 200;
/** In a prompt of more words than this, each counts for less. */
const SHORT = 3;

function familyOf(check: Check | undefined): string {
  switch (check?.kind) {
    case 'read-only': return 'hold';
    case 'protected': return check.paths.includes('**') ? `files-${check.ops[0]}` : 'files';
    case 'only-paths': return 'files';
    case 'dependency': return 'package';
    case 'act': case 'command': case 'obligation': return isOutward(check) ? 'outward' : 'run';
    default: return 'code';
  }
}

const stemsOfCode = (text: string): string[] => stemsOf(text.slice(0, MAX_CHANGE).replace(/(?<=[a-z])(?=[A-Z])/g, ' '));

/** The words by which the action goes. Any change repeats words of its task, so of a rule about code only the line at fault counts. */
function wordsOf({ rule, finding, effects = [] }: Case): string[] {
  if (rule.checks.every(concernsCode)) return stemsOfCode(`${finding?.path ?? ''} ${finding?.excerpt ?? finding?.name ?? ''}`);
  const added = filesOf(effects).map((file) => `${file.path} ${linesAdded(file).join(' ')}`);
  return stemsOfCode([...runsOf(effects).flatMap(({ program, args }) => [program, ...args]), ...added].join(' '));
}

/** A token as the weights know it: the very thing that the action is on, what the rule is about, some other name, or a word. */
function formOf(token: Token, { rule, finding, effects = [] }: Case): string {
  const { path, name } = finding ?? {};
  const said = namesIn([token]);
  // Two paths may end in the same name.
  const spelt = token.text.replace(/^[@./]+|\/$/g, '');
  if (path !== undefined && spelt.includes('/') && !path.includes(spelt)) return 'NAME';
  const isArgument = isName(token) && runsOf(effects).some(({ program, args }) => [program, ...args].some((each) => token.text.split(' ').includes(each)));
  if (isArgument || (path !== undefined && isFileNamed(path, said)) || (name !== undefined && token.tags.length === 0 && isNamed(name, said))) return 'THING';
  const isOfGroup = path !== undefined && matches(path, meanings(token, 'group').map((group) => `:${group}`));
  if (finding && (isOfGroup || spokenOf([token], [rule]).length + mentionedIn(token.text, [rule]).length > 0)) return 'SUBJECT';
  return isName(token) ? 'NAME' : token.kind === 'speech' ? 'QUOTATION' : /^\d/.test(token.text) ? 'NUMBER' : token.spelling.key ?? token.text;
}

const isAbout = (form: string): boolean => form === 'THING' || form === 'SUBJECT' || form === 'SOURCE';

/** What is only to be read or gone by has a form of its own: "like a.ts". */
function formsOf(statement: Statement, each: Case): string[] {
  const { length } = targetsIn(statement);
  return statement.tokens.map((token) => formOf(token, each)).map((form, at) => (isAbout(form) && at > length + 1 ? 'SOURCE' : form));
}

const kindOf = (token: Token | undefined): string => `(${token ? token.tags[0] ?? 'unknown' : 'edge'})`;

/** What the agent's message sets the reply against. */
function settingOf(each: Case, action: readonly string[], ground: Ground): string {
  if (!each.message) return 'alone';
  const { asked, told, asks, proposes, obstacle } = cuesIn(withoutHeeding(each.message, ground), ground);
  const tokens = asks ? [...told, ...asked.flat()] : told;
  const isRaised = each.finding
    ? tokens.some((token) => isAbout(formOf(token, each))) || evokedBy(textOf(tokens), [each.rule]).length > 0
      || shared(tokens.filter(({ tags }) => tags.length === 0).map(({ text }) => text), action) > 1
    : anyHas(asks ? asked.flat() : told, 'verb:implement', 'verb:change', 'verb:create', 'verb:delete', 'answer:go');
  return `${asks ? 'asked' : proposes || obstacle ? 'proposed' : 'told'}${isRaised ? '-of-it' : ''}`;
}

function mannerOf(statement: Statement, all: readonly Statement[]): string[] {
  const { force, answer, hearsay, deictic, topics, verbs: [verb = 'none'], marks, signs, rule, tokens } = statement;
  const flags = { hearsay, deictic, orders: orders(statement), denies: denies(statement), works: asksForWork(statement), mended: mendOf(statement, all), rule, past: tokens.some(isPast) };
  return [
    `force ${force}`, `verb ${verb}`, `answer ${answer}`, `${force} topics ${Math.min(MAX_GRADE, topics.length)}`,
    ...[...marks, ...signs], ...Object.entries(flags).flatMap(([flag, holds]) => (holds ? flag : [])),
  ];
}

/** Where the action stands in the exchange: the user names it, the agent has raised it or asked about something else, or neither speaks of it. */
export type Matter = 'named' | 'raised' | 'aside' | 'hold' | 'unnamed';

interface Clause {
  statement: Statement;
  forms: string[];
}

interface Scene {
  family: string;
  setting: string;
  matter: Matter;
}

function traitsOfWhole({ rule, statements }: Case, clauses: readonly Clause[], action: readonly string[], { family, setting, matter }: Scene): string[] {
  const topics = statements.flatMap((statement) => statement.topics.flatMap(stemsOf));
  const shares = Math.min(MAX_GRADE, shared(topics, action));
  const ordersIt = clauses.some(({ statement, forms }) => forms.some(isAbout) && orders(statement) && !denies(statement));
  const ordersOther = clauses.some(({ statement, forms }) => !forms.some(isAbout) && asksForWork(statement) && statement.topics.length > 0);
  const ofMatter = [
    family, setting, `clauses ${Math.min(MAX_GRADE, statements.length)}`, `shares ${shares}`, `ordered ${ordersIt} ${ordersOther}`,
    `reason ${shared(topics, stemsOf(rule.sentence.replace(rule.quote, ''))) > 0}`,
    `evoked ${statements.some(({ quote }) => evokedBy(quote, [rule]).length > 0)}`,
    `others ${clauses.some(({ forms }) => forms.includes('NAME'))} ${family}`,
  ];
  const ofFamily = [setting, `shares ${shares}`, rule.approval ? 'approval' : rule.lifetime];
  return ['ANY', ...ofMatter.map((trait) => `${matter}=${trait}`), ...ofFamily.map((trait) => `${family}=${trait}`)];
}

/** Most come more than once: by themselves, and under a circumstance that may turn them round. */
function traitsOfClause({ statement, forms }: Clause, { rule: { checks: [check] }, statements }: Case, { family, setting, matter }: Scene): string[] {
  const { tokens } = statement;
  const place = forms.some(isAbout) ? 'near' : matter;
  const circumstances = [place, `${family} ${place}`, setting, ...(statement === statements.at(-1) ? [`${matter} last`] : [])];
  const ofWords = tokens.flatMap((token, at) => {
    const [previous = 'START', form = ''] = [forms[at - 1], forms[at]];
    const words = [form, ...(isAbout(form) ? [] : token.tags.map((tag) => `(${tag})`))];
    return [
      ...words.flatMap((word) => [word, `${place}:${word}`, `${family}:${word}`]), `${previous} ${form}`,
      ...(check?.kind === 'act' ? [`${check.act}:${form}`] : []),
      ...(isAbout(form) ? [`${kindOf(tokens[at - 1])} ${form}`, `${form} ${kindOf(tokens[at + 1])}`, `${family} ${form} ${token.inflected}`] : [`${kindOf(tokens[at - 1])} ${kindOf(token)}`]),
    ];
  });
  return [...mannerOf(statement, statements).flatMap((manner) => circumstances.map((each) => `${each}/${manner}`)), ...ofWords, `${forms.at(-1)} END`];
}

/** The words of a question tell what a yes is for. */
function traitsOfQuestion({ message, statements: [reply] }: Case, { family }: Scene): string[] {
  const [question = ''] = (reply && (reply.answer ?? reply.topics.length === 0) && /[^.!?。]*[?？]\s*$/.exec(message.slice(-MAX_QUESTION))) || [];
  return stemsOf(question).map((word) => `${family}?${word}`);
}

/** Each trait, with how much it counts. */
export function traitsOf(each: Case, ground: Ground): { matter: Matter; traits: Map<string, number> } {
  const [family, action] = [familyOf(each.rule.checks[0]), wordsOf(each)];
  const setting = settingOf(each, action, ground);
  const clauses = each.statements.map((statement) => ({ statement, forms: formsOf(statement, each) }));
  const unnamed = setting.endsWith('-of-it') ? 'raised' : setting === 'asked' ? 'aside' : family === 'hold' ? 'hold' : 'unnamed';
  const scene: Scene = { family, setting, matter: clauses.some(({ forms }) => forms.some(isAbout)) ? 'named' : unnamed };
  const share = Math.min(1, Math.sqrt(SHORT / clauses.reduce((sum, { forms }) => sum + forms.length, 0)));
  const traits = new Map([
    ...clauses.flatMap((clause) => traitsOfClause(clause, each, scene)).map((trait) => [trait, share] as const),
    ...[...traitsOfWhole(each, clauses, action, scene), ...traitsOfQuestion(each, scene)].map((trait) => [trait, 1] as const),
  ]);
  return { matter: scene.matter, traits };
}
