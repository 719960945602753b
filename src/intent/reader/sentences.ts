import { redact } from '../../store/redact';
import { isAside, isCommand, isCue, isVerb } from './clauses';
import { withHanPaths } from './han-paths';
import type { Language } from './language';
import type { Repository } from './repository';
import { split } from './splitting';
import { type Mention, tag } from './tagging';
import { has, isA, retagged, type Token } from './tokens';
import { typedLines } from './voice';

export interface Sentence {
  /** The line that the tokens' offsets refer to. */
  line: string;
  tokens: Token[];
  mentions: Mention[];
  language: Language;
  asks: boolean;
  listed: boolean;
  /** It is a Markdown heading. */
  title: boolean;
  /** The line that a list hangs from: "Rules for this repo:", "Never:". */
  heading?: { text: string; tokens: Token[]; opening: Token[] };
}

const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)]|[a-z]\))\s+(?:\[[ x]\]\s+)?/;
/** A shorter line was broken on purpose. */
const MIN_WRAPPED = 40;
const HEADING = /^\s*#{1,6}\s+/;

/** What it announces is still to come. */
export const endsInColon = (line: string): boolean => /[:：]\**$/.test(line);

/** A heading that ends in a ban, perhaps with a verb, is the start of each item under it: "Things you must not do:". */
function openingIn(tokens: readonly Token[]): Token[] {
  const at = tokens.findIndex((token) => has(token, 'cue:ban', 'cue:not', 'cue:mustNot', 'cue:no', 'cue:untouchable', 'cue:askFirst'));
  const rest = tokens.slice(at + 1).filter((token) => !isAside(token) && token.kind !== 'pause');
  const [cue] = tokens.slice(Math.max(0, at));
  const open = rest.every((token) => isVerb(token) || has(token, 'pronoun', 'article', 'noun:files', 'prep:to', 'prep:of') || isA(token, 'adjective'));
  const bindsOthers = has(cue, 'cue:mustNot') && at > 0 && !has(tokens[at - 1], 'you');
  const aboutOthers = tokens.slice(0, Math.max(0, at)).some((token) => has(token, 'subject', 'is', 'prep:if')) || bindsOthers || has(tokens[at - 1], 'that')
    || tokens[at - 1]?.text === '(';
  if (at < 0 || !cue || !open || aboutOthers || isCommand(tokens.slice(0, at))) return [];
  return [has(cue, 'cue:mustNot') ? retagged(cue, 'cue:ban') : cue, ...rest.filter((token) => isVerb(token) && !has(token, 'verb:run'))];
}

/** The first line ends in a word that ends no clause, or the second is indented and opens with one that opens none. It is no rule of its own. */
function isWrapped(first: string, second: string, usual: Language): boolean {
  if (first.length <= MIN_WRAPPED || !/^ {0,3}[a-z`]/.test(second) || BULLET.test(second)) return false;
  const tokensOf = (words: string): Token[] => tag(words, split(words), usual).tokens;
  const [last] = tokensOf(/[a-z']+(?= ?$)/i.exec(first.slice(-MIN_WRAPPED))?.[0] ?? '');
  const dangles = has(last, 'auxiliary', 'never', 'definite', 'and', 'or', 'bare', 'speaker') || (isA(last, 'prep') && !isA(last, 'mark'));
  const [next] = tokensOf(second.slice(0, MIN_WRAPPED));
  const goesOn = last !== undefined && second.startsWith(' ') && has(next, 'mark:byHand', 'prep:to', 'prep:except', 'prep:until', 'unless');
  return (dangles || goesOn) && !isCue(next);
}

/** The lines of a text, whole again where a terminal or an editor broke one in the middle of a clause. */
function unwrapped(text: string, usual: Language): string[] {
  const lines: string[] = [];
  // "1) fix it 2) don't push" is a list on one line.
  text.replace(/^1[.)] .* 2[.)] .*/gm, (line) => line.replace(/ (?=\d[.)] )/g, '\n')).split('\n').forEach((line, at, all) => lines.push(isWrapped(all[at - 1] ?? '', line, usual) ? `${lines.pop()}\n${line}` : line));
  return lines;
}

/** The sentences that the user typed, secrets already gone, as tagged tokens. */
export function* sentencesOf(text: string, repository?: Repository): Generator<Sentence> {
  const opening = text.slice(0, 200);
  const { language: usual } = tag(opening, split(opening));
  let heading: Sentence['heading'];
  for (const typed of unwrapped(redact(typedLines(text, usual).join('\n')), usual)) {
    const [listed, title] = [BULLET.test(typed), HEADING.test(typed)];
    // In a terminal, a backslash is typed to start a new line.
    const line = typed.replace(BULLET, '').replace(HEADING, '').replace(/\\$/, '').trim();
    if (!line) continue;
    // A list that was copied from a page has lost its bullets. Its items do not go on from a ban, as they may be no items.
    if (!listed) heading = heading && !title && !/[.!?。！？]$/.test(line) && has(heading.tokens.at(-2), 'is', 'modal') ? { ...heading, opening: [] } : undefined;
    const pieces = repository ? withHanPaths(line, split(line), repository) : split(line);
    let tokens: Token[] = [];
    for (let from = 0; from < pieces.length;) {
      let to = from;
      while (to < pieces.length && pieces[to]?.kind !== 'stop') to++;
      const tagged = tag(line, pieces.slice(from, to), usual);
      const asks = /[?？]/.test(pieces[to]?.text ?? '');
      tokens = tagged.tokens;
      const above = heading && (from === 0 ? heading : { ...heading, opening: [] });
      if (tokens.length > 0) yield { line, tokens, mentions: tagged.mentions, language: tagged.language, asks, listed, title, heading: above };
      from = to + 1;
    }
    const opensList = endsInColon(line) || title || /^\*\*.*\*\*$/.test(line);
    if (opensList && (!listed || openingIn(tokens).length > 0)) heading = { text: line.replace(/[*:：]+/g, ''), tokens, opening: openingIn(tokens) };
    else if (listed && opensList) heading = undefined;
  }
}
