// Joins the words of a sentence into the phrases that its language knows, and into commands.
import type { Language, Tag, Theme } from './language';
import { languageOf } from './languages';
import { Lexicon } from './lexicon';
import { fold } from './phrasebook';
import { isWellKnown, PACKAGES, PROGRAMS, SUBCOMMANDS, WORD_PROGRAMS } from './names';
import { anyHas, byTags, has, retagged, type Token, tokenOf, withTags } from './tokens';

/** A flag, the dot of `git add .`, a task such as `db:reset`, or a mode. */
const ARGUMENT = /^(--?\w|--$|\.$|\w+:\w|\d{3}$)/;
const MAX_PHRASE = 5;

export const keysOf = (tokens: readonly Token[]): (string | undefined)[] => tokens.map(({ spelling }) => spelling.key);

/** A verb with no object is a subcommand: "no cargo check, please" must not ban all of cargo. Taking too much for the command only bans less. */
function isOwnSubcommand(rest: readonly Token[], afterRun: boolean, lexicon: Lexicon): boolean {
  const [verb, next] = [lexicon.match(keysOf(rest), 0), lexicon.match(keysOf(rest), 1)];
  if (verb?.length !== 1 || verb.inflected || verb.tags.some((each) => /^(verb:(choose|run)$|cue:|mark:|is$)/.test(each))) return false;
  if (afterRun) return verb.tags.some((each) => /^(verb:|library$)/.test(each));
  const hasObject = rest[1] !== undefined && rest[1].kind !== 'pause' && !next?.tags.some((each) => /^(prep:|mark:|filler$|or$|because$)/.test(each));
  return !hasObject && verb.tags.some((each) => each.startsWith('verb:')) && !verb.tags.some((each) => /^(noun|group|construct):/.test(each));
}

/** How many tokens from `at` make up a command typed without backticks: a program, its subcommands and its flags. */
function commandLength(tokens: readonly Token[], at: number, afterRun: boolean, lexicon: Lexicon): number {
  const { lower: program, program: isKnown } = (tokens[at] as Token).spelling;
  if (!isKnown && !(afterRun && /[./]/.test(program))) return 0;
  const subcommands = WORD_PROGRAMS.get(program) ?? SUBCOMMANDS;
  let end = at + 1;
  for (let next = tokens[end]; next?.kind === 'word'; next = tokens[++end]) {
    const takesName = tokens[end - 1]?.text === 'run' || (end === at + 1 && afterRun && program === 'make');
    if (takesName && tagsOfWhole(next.text, lexicon).some((each) => /^(mark:yet|cue:|prep:|and$|or$)/.test(each))) break;
    const isOwn = end === at + 1 && PROGRAMS.has(program) && isOwnSubcommand(tokens.slice(end, end + MAX_PHRASE), afterRun, lexicon);
    if (!takesName && !isOwn && !subcommands.has(next.text) && !ARGUMENT.test(next.text)) break;
    // "npm i think" is not `npm i`.
    if (next.text === 'i' && /^\p{L}/u.test(tokens[end + 1]?.text ?? '')) break;
  }
  return end - at > 1 ? end - at : 0;
}

function tagsOfWhole(text: string, lexicon: Lexicon): readonly Tag[] {
  const words = fold(text).split(' ');
  const found = lexicon.match(words, 0);
  return found?.length === words.length ? found.tags : [];
}

/** "npm/yarn" and "commit/push" are lists. */
function asList(token: Token, lexicon: Lexicon): Token[] {
  if (token.kind !== 'word' || !token.text.includes('/') || tagsOfWhole(token.text, lexicon).length > 0) return [token];
  const parts = token.text.split('/');
  const isKnown = (part: string): boolean =>
    PROGRAMS.has(part) || PACKAGES.has(part) || isWellKnown(part) || tagsOfWhole(part, lexicon).some((each) => /^(verb|act|construct):/.test(each));
  const or = retagged(tokenOf('/', token.start, token.end, 'code'), 'or');
  return parts.every(isKnown) ? parts.flatMap((text, index) => [...(index > 0 ? [or] : []), tokenOf(text, token.start, token.end, 'word')]) : [token];
}

const tagsOfCode = (text: string, lexicon: Lexicon): Token['tags'] => tagsOfWhole(text, lexicon).filter((each) => /^(construct|act):/.test(each));

/** A phrase that has a theme, and where in its line it starts. */
export interface Mention {
  themes: readonly Theme[];
  start: number;
}

function mentionsIn(words: readonly Token[], keys: readonly (string | undefined)[], lexicon: Lexicon): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0, word = words[at]; word; word = words[at]) {
    const phrase = lexicon.entryOf(word.spelling).opensTheme ? lexicon.themes.match(keys, at) : undefined;
    if (phrase) mentions.push({ themes: phrase.tags, start: word.start });
    at += phrase?.length ?? 1;
  }
  return mentions;
}

const runs = byTags((token) => has(token, 'verb:run') && !has(token, 'verb:implement'));

/** In "you can push once", no condition can follow. */
function counting(token: Token, at: number, tokens: readonly Token[]): Token {
  const next = tokens[at + 1];
  const counts = has(token, 'oneTime') && !has(tokens[at - 1], 'prep:to') && (!next || next.kind === 'pause' || has(next, 'prep:to', 'prep:for', 'so'));
  return counts && anyHas(tokens.slice(0, at), 'cue:permit', 'cue:fine', 'verb:choose') ? retagged(token, 'mark:once') : token;
}

/** `usual` is the language of the text around it, which settles a tie. */
export function tag(line: string, pieces: readonly Token[], usual?: Language): { tokens: Token[]; mentions: Mention[]; language: Language } {
  const language = languageOf(pieces, usual);
  const lexicon = Lexicon.of(language);
  const words = pieces.some(({ text }) => text.includes('/')) ? pieces.flatMap((token) => asList(token, lexicon)) : pieces;
  const keys = keysOf(words);

  const tokens: Token[] = [];
  for (let at = 0, word = words[at]; word; word = words[at]) {
    const { kind, start } = word;
    const phrase = lexicon.phraseAt(word.spelling, keys, at);
    const afterRun = runs(tokens.at(-1));
    const command = kind === 'word' ? commandLength(words, at, afterRun, lexicon) : 0;
    const length = Math.max(phrase?.length ?? 1, command);
    const end = words[at + length - 1]?.end ?? word.end;
    const isCode = command > (phrase?.length ?? 0) || phrase?.tags.includes('snippet');
    const whole = length > 1 || isCode ? tokenOf(length > 1 ? line.slice(start, end) : word.text, start, end, isCode ? 'code' : kind) : word;
    if (isCode) tokens.push(whole);
    else if (kind === 'word') tokens.push(withTags(whole, phrase?.tags, phrase?.inflected, lexicon.entryOf(whole.spelling).common));
    else tokens.push(kind === 'code' && word.tags.length === 0 ? withTags(word, tagsOfCode(word.text, lexicon)) : word);
    at += length;
  }
  return { tokens: anyHas(tokens, 'oneTime') ? tokens.map(counting) : tokens, mentions: mentionsIn(words, keys, lexicon), language };
}
