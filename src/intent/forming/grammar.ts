// Which of the user's sentences voice intent that is still forming. A cue alone is never enough: each role also needs its subject.
import type { FormingRole } from '../../protocol';
import type { Statement } from '../reader/statement';
import { type Span, Wording } from './wording';
import type { Cue } from './words';

const MAX_SENTENCE = 400;
const MAX_SENTENCES = 200;
const MAX_FOUND = 8;
/** A longer subject is a description of behaviour, and a verdict in it is none on the work. */
const MAX_SUBJECT = 7;

export interface Voiced {
  role: FormingRole;
  quote: string;
}

export interface Setting {
  /** The text that the statements were read from. */
  text: string;
  /** The agent has said or done something to react to. */
  reacts: boolean;
}

const names = (wording: Wording, least = 1): boolean => wording.subjects.length >= least;
const opensClause = (wording: Wording, span: Span): boolean => wording.before(span).without('filler').length === 0;
const isReal = (wording: Wording, span: Span): boolean => !wording.before(span).has('unreal');

/** "Done when the suite is green", or "… would be a success". */
const signal = (opener: Cue, closer: Cue) => (wording: Wording): boolean =>
  wording.all(opener).some((span) => opensClause(wording, span) && names(wording.slice(span.end), 2))
  || wording.all(closer).some((span) => names(wording.slice(0, span.at), 2) && !wording.before(span).has('unreal') && !names(wording.slice(span.end), 3));

function isTradeoff(wording: Wording): boolean {
  const pairs = (first: Cue, second: Cue): boolean => wording.all(first).some(({ end }) => wording.slice(end).has(second));
  const virtues = wording.all('virtue');
  const ranks = wording.all('beats').some((span) => virtues.some(({ end }) => end === span.at) && virtues.some(({ at }) => at === span.end));
  return (ranks || wording.all('weighs').some((span) => isReal(wording, span)) || pairs('rather', 'than') || pairs('evenIf', 'price')) && names(wording, 2);
}

/** Not knowing what one wants. Not knowing why something broke is a bug report. */
function isUnknown(wording: Wording): boolean {
  if (wording.all('undecided').some((span) => isReal(wording, span)) && names(wording)) return !wording.has('fault');
  const doubts = [...wording.all('unsure').filter((span) => isReal(wording, span)), ...wording.all('shrugs').filter((span) => opensClause(wording, span))];
  return doubts.some(({ end }) => {
    const rest = wording.slice(end);
    const stop = rest.tokens.findIndex(({ kind }, at) => at > 1 && (kind === 'pause' || kind === 'stop'));
    const matter = rest.slice(0, stop < 0 ? undefined : stop);
    return matter.has('choice') && !matter.has('fault') && names(rest);
  });
}

/** A verdict on something in particular. "Looks good" accepts, and says nothing to keep. */
function isFeedback(wording: Wording): boolean {
  const isResult = (subject: Wording): boolean => names(subject) && !subject.has('talk', 'unreal', 'fault');
  const judges = (span: Span): boolean => {
    const subject = wording.before(span);
    // A "that" that opens its clause is the subject, and any other begins a description.
    const isSupposed = wording.slice(0, span.at).has('unreal') && !(subject.tokens.length === 1 && !names(subject));
    if (isSupposed || subject.has('talk') || subject.without('filler').length > MAX_SUBJECT) return false;
    return names(subject) || !wording.slice(span.at, span.end).has('accepts');
  };
  return wording.all('verdict').some(judges)
    || wording.all('likes').some((span) => opensClause(wording, span) && isResult(wording.slice(span.end, span.end + 4)));
}

const isDisagreement = (wording: Wording): boolean => wording.all('disagrees').some((span) => opensClause(wording, span));

const GRAMMAR: { role: FormingRole; openers: Cue[]; holds: (wording: Wording) => boolean; reaction?: true }[] = [
  { role: 'disagreement', openers: ['disagrees'], holds: isDisagreement, reaction: true },
  { role: 'unknown', openers: ['undecided', 'unsure', 'shrugs'], holds: isUnknown },
  { role: 'failure', openers: ['fails', 'failsAfter'], holds: signal('fails', 'failsAfter') },
  { role: 'success', openers: ['done', 'doneAfter'], holds: signal('done', 'doneAfter') },
  { role: 'tradeoff', openers: ['weighs', 'rather', 'price', 'virtue'], holds: isTradeoff },
  { role: 'feedback', openers: ['verdict', 'likes'], holds: isFeedback, reaction: true },
];

const OPENERS = GRAMMAR.flatMap(({ openers }) => openers);

/** Most prompts and sentences hold no cue, and need no second reading. */
export const mayVoice = (wording: Wording): boolean => wording.has(...OPENERS);

interface Sentence {
  quote: string;
  listed: boolean;
}

/** The user's own. One that holds an exact rule is that rule, and nothing less. */
function sentencesIn(statements: readonly Statement[]): Sentence[] {
  const taken = new Set(statements.filter(({ hearsay, rule }) => hearsay || rule?.checks.length).map(({ sentence }) => sentence));
  const all = [...new Map(statements.map(({ sentence, listed }) => [sentence, { quote: sentence, listed }])).values()].slice(0, MAX_SENTENCES);
  // The reader joins an interjection to the sentence after it.
  return all.filter(({ quote }, at) => !taken.has(quote) && quote.length <= MAX_SENTENCE && !all[at + 1]?.quote.startsWith(quote));
}

/** "Done when:" gives its role to the list under it. */
function headed(wording: Wording, following: readonly Sentence[]): Voiced[] {
  const heads = (cue: Cue): boolean => wording.all(cue).some((span) => opensClause(wording, span) && !names(wording.slice(span.end)));
  const role = heads('done') ? 'success' : heads('fails') ? 'failure' : undefined;
  const end = following.findIndex(({ listed }) => !listed);
  return role ? following.slice(0, end < 0 ? undefined : end).map((item) => ({ role, quote: item.quote })) : [];
}

export function voicedIn(statements: readonly Statement[], { text, reacts }: Setting): Voiced[] {
  const sentences = sentencesIn(statements);
  const found = sentences.flatMap((sentence, at): Voiced[] => {
    const { quote } = sentence;
    const wording = Wording.of(quote);
    if (!mayVoice(wording)) return [];
    const asks = text.includes(`${quote}?`) || text.includes(`${quote}？`);
    const wordings = wording.inEachLanguage;
    const row = GRAMMAR.find(({ role, holds, reaction }) => (reacts || !reaction) && (!asks || role === 'unknown') && wordings.some(holds));
    if (!row) return headed(wording, sentences.slice(at + 1));
    // The reader may have joined it to a sentence that it does not need.
    const alone = quote.split(/(?<=\p{Ll}{2}[.!]) +(?=\p{Lu})/u).slice(1).at(-1);
    return [{ role: row.role, quote: alone && Wording.of(alone).inEachLanguage.some(row.holds) ? alone : quote }];
  });
  return found.filter(({ quote }, at) => found.findIndex((each) => each.quote === quote) === at).slice(0, MAX_FOUND)
    .map(({ role, quote }) => ({ role, quote: quote.replace(/[.。]$/, '') }));
}
