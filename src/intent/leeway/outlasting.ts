// A session's rule that was given for one piece of work, or for a reason, when the user has moved on.
import type { Anchor } from '../anchor';
import { isOutward, type Lifting } from '../lifting';
import { touchesReason } from '../mentions';
import { isName } from '../reader/clauses';
import type { Ground } from '../reader/paths';
import { says } from '../reader/sayings';
import { asksForWork, isTalk, type Statement, tellsNews } from '../reader/statement';
import { anyHas } from '../reader/tokens';
import type { Turn } from '.';
import { goesOn } from './subjects';

const MAX_LOOKED_UP = 20;
const MAX_MESSAGE = 1000;

const confines = ({ checks }: Anchor): boolean => checks.every(({ kind }) => kind === 'only-paths');
const confinesToFiles = (rule: Anchor): boolean =>
  confines(rule) && rule.checks.every((check) => check.kind === 'only-paths' && check.paths.every((path) => /\.\w+$/.test(path)));

/** "The header has the same typo": it speaks of another file, by its bare name. */
function namesOtherFile(statements: readonly Statement[], { sentence }: Anchor, { repository }: Ground): boolean {
  const topics = statements.filter(({ force, verbs, rule }) => force !== 'question' && !isTalk(verbs) && !rule).flatMap((each) => each.topics);
  return topics.slice(0, MAX_LOOKED_UP).some((topic) => !sentence.toLowerCase().includes(topic) && repository.named(topic).length > 0);
}

/** What was said with a rule, but for the other rules and the task. */
function reasonOf(rule: Anchor, anchors: readonly Anchor[]): string {
  return anchors.filter(({ sentence }) => sentence === rule.sentence).reduce((rest, { quote }) => rest.replace(quote, ''), rule.sentence);
}

/** "Now make the other screens use it", "you can edit the controller" */
const widens = (statement: Statement): boolean => (statement.force === 'permit'
  ? statement.verbs.includes('change') && !statement.tokens.some(isName)
  : asksForWork(statement) && statement.topics.length > Number(statement.deictic) && says(statement.tokens[0]?.text ?? '', 'goingOn'));

/** "Now the invoices need to be downloadable" and "login is broken on mobile" bring work that no word ties to the task. */
function bringsOther({ force, tokens, topics, quote, rule, deictic }: Statement, { anchors, message }: Lifting): boolean {
  if (force !== 'remark' || rule || deictic || topics.length < 2) return false;
  const wishes = says(tokens[0]?.text ?? '', 'goingOn') && anyHas(tokens, 'ought', 'wish', 'firm');
  if (!wishes && (!anyHas(tokens, 'symptom') || says(quote, 'unmended'))) return false;
  return !touchesReason(topics, `${anchors.find(({ role }) => role === 'goal')?.quote ?? ''} ${message.slice(-MAX_MESSAGE)}`);
}

/** The work that they were given for is over. */
export function wrappedUp({ statements, kind }: Turn, rules: readonly Anchor[], lifting: Lifting): Anchor[] {
  const tied = rules.filter((rule) => confines(rule) || (rule.tied === 'task' && !rule.pinned && goesOn(rule)));
  const movesOn = ({ force, quote, opens }: Statement): boolean => force !== 'question' && opens && says(quote, 'movingOn');
  if (tied.length > 0 && statements.some((each) => movesOn(each) || bringsOther(each, lifting) || (each.force === 'permit' && widens(each)))) return tied;
  return kind === 'new task' ? tied.filter(({ id }) => !lifting.opened.has(id)) : [];
}

export function outlasted({ statements, ground }: Turn, rules: readonly Anchor[], { anchors }: Lifting): Anchor[] {
  const news = statements.filter(tellsNews).flatMap(({ topics }) => topics);
  return rules.filter((rule) => (confines(rule) && statements.some(widens))
    || (confinesToFiles(rule) && namesOtherFile(statements, rule, ground))
    || (news.length > 0 && !rule.checks.some(isOutward)
      && touchesReason(news, rule.sentence) && touchesReason(news, reasonOf(rule, anchors))));
}
