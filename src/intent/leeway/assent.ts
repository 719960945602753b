// The agent has asked for something, or said what is in its way, and the user goes along with it.
import { MAX_OPEN } from '../agent-message';
import type { Anchor } from '../anchor';
import { isOutward, type Lifting } from '../lifting';
import { shared, stemsOf } from '../mentions';
import { isPersonal } from '../reader/addressee';
import { isName } from '../reader/clauses';
import { says } from '../reader/sayings';
import { split } from '../reader/splitting';
import { isTalk, type Statement } from '../reader/statement';
import { tag } from '../reader/tagging';
import { anyHas, has, type Token } from '../reader/tokens';
import { optionPicked } from '../replies';
import type { Turn } from '.';
import { evokedBy } from './evoking';
import { ponders } from './guises';
import { goesOn, namedIn, spokenOf, textOf } from './subjects';

type Said = Pick<Lifting, 'message' | 'told' | 'asked'>;

/** An order of more words than these is about something of its own. */
const MAX_LEANING = 1;

/** "Let's go with Caffeine" may well pick what the agent proposed. */
const refuses = ({ answer, rule, signs, marks, verbs }: Statement): boolean =>
  answer === 'no' || Boolean(rule?.checks.length) || (marks.has('instead') && !verbs.includes('choose'))
  || marks.has('later') || marks.has('hedge') || (signs.has('stalls') && marks.has('yet'));

const assents = ({ answer, force, tokens }: Statement): boolean =>
  answer !== undefined || force === 'permit' || (force === 'remark' && has(tokens[0], 'answer:ok', 'answer:yes'));

const orders = ({ force, verbs, commandLike, marks, tokens }: Statement): boolean => (['request', 'permit', 'go'].includes(force) || commandLike)
  && !isTalk(verbs) && !marks.has('switch') && !anyHas(tokens, 'cue:without', 'prep:with');

/** "Then add the column": it takes up the agent's own words, or has none of its own. */
const takesUp = (statement: Statement, said: readonly string[], obstructed: boolean): boolean =>
  orders(statement) && (shared(statement.topics, said) > 0 || (obstructed && statement.deictic && statement.topics.length === 0));

/** "Just do it then", "change that one setting". Not "commit it", which says what is to be done. */
const ordersThat = (statement: Statement): boolean => orders(statement) && statement.topics.length <= MAX_LEANING
  && (statement.deictic || statement.force === 'go' || anyHas(statement.tokens, 'folder', 'noun:files')) && !statement.wants?.checks.some(({ kind }) => kind === 'act');

/** More than a question, or thanks. */
const saysMore = (statement: Statement): boolean =>
  orders(statement) || (statement.force === 'remark' && statement.topics.length > 1 && !statement.signs.has('stalls') && !statement.tokens.some(isPersonal));

/** The rules that keep the agent from a file or a piece of code that it has just brought up. */
export function raisedIn({ ground }: Turn, rules: readonly Anchor[], { told }: Lifting): Anchor[] {
  if (told.length === 0) return [];
  // An agent speaks of commits and builds all the time.
  const isOnCode = ({ checks }: Anchor): boolean => checks.some((check) => check.kind === 'command' || (check.kind === 'act' && check.act === 'update-snapshots'));
  // Failing tests are mended in the code.
  const subjects = told.filter((token) => !has(token, 'group:tests'));
  return [...namedIn(subjects, rules, ground), ...evokedBy(textOf(told), rules).filter(goesOn), ...spokenOf(told, rules).filter(isOnCode)];
}

/** "Who still imports old.js?" */
export const askedAbout = ({ statements, ground }: Turn, rules: readonly Anchor[]): Anchor[] =>
  statements.flatMap(({ force, tokens }) => (force === 'question' && tokens.some(isName) ? namedIn(tokens.filter(isName), rules, ground) : []));

export const stillRaised = (rules: readonly Anchor[], { session: { raised } }: Lifting): Anchor[] => (raised ? rules.filter(({ id }) => raised.includes(id)) : []);

/** They only ask about what the agent has said, which stays the matter in hand. */
export const onlyAsks = ({ statements }: Turn): boolean => ponders(statements)
  || !statements.some((each) => orders(each) || each.answer === 'no' || each.rule?.checks.length);

/** The agent's words for the option that the user picks: by its number, by its place, or as in "the package". */
function pickedBy(statements: readonly Statement[], { message, told }: Said): readonly Token[] | undefined {
  const pick = statements.find(({ answer }) => answer === 'pick');
  const [only, more] = statements;
  if (!pick) return only?.force === 'remark' && !more && only.topics.length === 1 && only.tokens.length <= MAX_OPEN && !assents(only) ? told : undefined;
  const option = optionPicked(pick, message);
  if (option) return tag(option, split(option)).tokens;
  const or = told.findIndex((token) => has(token, 'or'));
  return or < 0 ? [] : says(pick.quote, 'former') ? told.slice(0, or) : told.slice(or);
}

/** What the user's words may be a reply to. */
export const offeredIn = (statements: readonly Statement[], said: Said): readonly Token[] =>
  (said.asked.length > 0 && pickedBy(statements, said)) || said.told;

/** "Nothing else" bounds what it follows, and "I hate it" is no ban. */
const holdsBack = ({ force, tokens, topics }: Statement): boolean =>
  ['ban', 'keep', 'reject'].includes(force) && !anyHas(tokens, 'adjective:other') && !(has(tokens[0], 'speaker') && topics.length === 0);

/** "It is too big" turns an offer down, unless the user goes on: "it is overkill, but fine". */
const findsFault = (statements: readonly Statement[]): boolean => statements.some(({ quote }) => says(quote, 'misgiving'))
  && !statements.some((each) => assents(each) || orders(each) || anyHas(each.tokens, 'answer:ok', 'answer:yes'));

export const objects = (statements: readonly Statement[]): boolean => findsFault(statements) || ponders(statements)
  || statements.some((each) => refuses(each) || holdsBack(each) || each.signs.has('insists') || each.signs.has('reaffirms') || each.marks.has('switch'));

/** It asks back, thinks aloud, or says what the user will do. */
const putsOff = ({ force, signs, quote }: Statement, asked: boolean): boolean =>
  force === 'question' || signs.has('proposes') || (signs.has('stalls') && !(asked && says(quote, 'granting')));

/** An agent that has made an offer knows the rule, and reads a loose reply better than we do. */
export const goesAlong = (statements: readonly Statement[], { obstacle, asked }: Said & Pick<Lifting, 'obstacle'>): boolean =>
  statements.some((each) => assents(each) || orders(each) || each.imperative)
  || ((obstacle || asked.length > 0) && !statements.some((each) => putsOff(each, asked.length > 0)));

export function goneAlongWith(turn: Turn, rules: readonly Anchor[], lifting: Lifting): Anchor[] {
  const { statements } = turn;
  const { atIssue, asked, message, obstacle, obstructed } = lifting;
  const [first] = statements;
  if (!first || statements.some(refuses) || ponders(statements)) return [];
  const named = atIssue.filter((rule) => rules.includes(rule));
  const picked = asked.length > 0 ? pickedBy(statements, lifting) : undefined;
  if (picked) return [...spokenOf(picked, rules), ...raisedIn(turn, rules, { ...lifting, told: picked })];
  if (asked.length > 0 && assents(first)) {
    const words = [...asked.flat(), ...lifting.told.filter((token) => has(token, 'noun:stdlib'))];
    // "OK?" may be about whatever the agent was to ask for, but what cannot be taken back must be named.
    const isOpen = (asked.at(-1)?.length ?? 0) <= MAX_OPEN;
    const askFirst = rules.filter(({ approval, checks }) => isOpen && approval && !checks.some((check) => isOutward(check) || check.kind === 'command'));
    return [...named, ...spokenOf(words, rules), ...raisedIn(turn, rules, lifting), ...askFirst];
  }
  const leans = statements.some(ordersThat);
  const answers = leans || (turn.kind !== 'new task' && lifting.files.length > 0 && statements.some(saysMore));
  const raised = [...(answers ? raisedIn(turn, rules, lifting) : []), ...(leans ? stillRaised(rules, lifting).filter(({ checks }) => !checks.some(isOutward)) : [])];
  const said = named.length > 0 ? stemsOf(message) : undefined;
  // "Fine, a small patch"
  const concedes = obstructed !== undefined && has(first.tokens[0], 'answer:ok', 'answer:yes') && statements.length === 2 && statements[1]?.force === 'remark';
  return said && (concedes || statements.some((each) => takesUp(each, said, obstacle || obstructed !== undefined))) ? [...named, ...raised] : raised;
}
