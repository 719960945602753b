// The ways in which a user calls off a todo, or anything else that they had asked for.
import type { Anchor } from './anchor';
import { shared, stemsOf } from './mentions';
import type { Statement } from './reader/statement';

const phrases = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'giu');

/** They say that something need not be done, which is no rule against doing it. */
const WAIVERS = phrases(
  /\bno (?:longer )?(?:need(?:ed|s)?|point|reason|necessary|required)\b|\b(?:unnecessary|needless|not worth)\b/,
  /\b(?:do|does|is|are|wo)(?:n['’]?t| not) (?:really |actually |even )?(?:need(?:ed)?|have to|necessary|required|worry|bother|care|matter)\b/,
  /\b(?:not (?:needed|necessary|required)|needn['’]?t|never ?mind|nvm|forget|skip|drop|cancel|scrap|scratch|ditch|ignore|leave out)\b/,
  /\b(?:i|we)(?:['’]?ll| will| can) (?:do|handle|take care of|deal with)\b|\bmyself\b|\bto me\b|\b(?:off|from) (?:the|your) (?:todo )?list\b/,
  /\b(?:i|we)(?:['’]?ve| have)? (?:already|did|took care of)\b|\bis (?:already )?(?:done|up to date|fine as (?:it )?is|out of scope)\b/,
  /\b(?:no hace falta|no es necesario|no (?:hay|tienes) que|olv[ií]da(?:te)?|ya no|no te preocupes)\b/,
  /\b(?:nicht (?:mehr )?(?:nötig|notwendig)|(?:musst|brauchst)(?=.{0,60}\b(?:nicht|kein))|vergiss|hat sich erledigt)/,
  /不用|不需要|不必|算了/,
);
/** They keep the todo, for later or for certain. */
const KEEPS = phrases(
  /\b(?:yet|for now|right (?:now|away)|later|until|if|unless|when|todavía|aún|noch)\b|先|暂时/,
  /\b(?:don['’]?t|do not|never|not|can['’]?t|didn['’]?t) (?:forget|skip|drop|cancel|ignore|leave)\b|\b(?:did (?:not|you)|already (?:told|asked|said))\b/,
);
/** Words for the todo as such, and for the deed in any todo. */
const OF_ANY_TODO = stemsOf('todo task item part step bit thing list about keep update change edit add write do done take touch after all anymore musst brauchst');

export const isWaiver = ({ quote }: Statement): boolean => quote.search(WAIVERS) >= 0;

/** It names nothing that the todo does not. */
function names({ topics, quote }: Statement, todo: Anchor): string[] | undefined {
  const filler = [...OF_ANY_TODO, ...stemsOf(quote.match(WAIVERS)?.join(' ') ?? '')];
  const words = topics.flatMap((topic) => stemsOf(topic.replace(/(?<=\w)\.\w{1,4}$/, ''))).filter((word) => !filler.includes(word));
  const said = stemsOf(`${todo.quote} ${todo.topics.join(' ')}`);
  return words.every((word) => said.includes(word)) ? words : undefined;
}

/**
 * The words by which a statement calls a todo off, if it does: none for "never mind", which means what was asked for last.
 * A ban must name all that the todo does, as it may be about something else.
 */
export function callOff(statement: Statement, todo: Anchor, isLatest: boolean): string[] | undefined {
  const { force, cue, verbs, topics, marks, quote, hearsay } = statement;
  if (force === 'question' || hearsay || (marks.has('yet') && !/\bfirst\b/i.test(todo.quote)) || marks.has('until') || quote.search(KEEPS) >= 0) return undefined;
  const words = names(statement, todo);
  if (!words) return undefined;
  const waives = force === 'reject' || cue === 'retract' || isWaiver(statement);
  if (words.length === 0) return waives && isLatest && !statement.rule ? words : undefined;
  const bans = force === 'ban' && shared(todo.topics, topics) >= new Set(todo.topics).size
    && verbs.every((verb) => ['change', 'upgrade', 'create', 'write', 'run'].includes(verb));
  return waives || bans || (force === 'request' && verbs.includes('skip')) ? words : undefined;
}
