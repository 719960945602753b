// Cuts a line into words, code and punctuation.
import { PROGRAMS } from './names';
import { type Token, tokenOf } from './tokens';

const PIECES = new RegExp([
  /`([^`\n]{1,200})`/,
  // Directives of more than one word: `# type: ignore`, `[skip ci]`.
  /((?:# ?)?\b(?:type|pylint|pyright|pragma): ?(?:ignore|disable|no cover)|(?<!\S)\[[a-z]+ [a-z]+\](?!\())/,
  /["“„「]([^"“”」\n]{1,600})["”“」]/,
  /(?<![\p{L}\d])['‘]([^'’\n]{1,200})['’](?![\p{L}\d])/u,
  // Chinese has no spaces between words, so one stands for a comma.
  /([,;，；：（）—–→]|:(?!\S)|(?<!\S|checkout )(?:-{1,2}|=>|->)(?!\S)|(?<=\p{Script=Han}) +(?=\p{Script=Han}))/u,
  // Some people end each sentence with a row of dots, and no space. Nor does one come before a file that was dropped on a terminal.
  /([。！？]|(?<=\p{L})\.{2,}(?=\p{L})|(?<=\p{L})\.(?=[Dd]on'?t |[Dd]o not |[Nn]ever |[Pp]lease |'\/))/u,
  /\p{Script=Han}|、|[👍👌🚀💯]|(?:[^\s\p{Script=Han}\p{Extended_Pictographic}\p{Variation_Selector}.,;:，；：（）。！？、—–→`"“”¿¡]|:(?=\S)|(?<=[nN]);(?=[tT]\b)|(?!(?<=\p{L})\.(?:\.+\p{L}|[Dd]on'?t |[Dd]o not |[Nn]ever |[Pp]lease |'\/))\.)+/u,
].map(({ source }) => source).join('|'), 'gu');

const PLAIN_WORD = / ?[A-Za-z]+(?=[ ,]|$)/y;

/** What clings to a word: brackets, emphasis and the end of a sentence. `f()`, `*.go` and `!important` keep theirs. */
const LEAD = /^(?:\((?![^()]*\)[/\w])|\*{1,3}(?=[\p{L}\d]|$)(?<!^\*$)|_(?=\p{L}+_$))+/u;
const TRAIL = /(?:(?<!^|[/*])\*{2,3}|(?<=\p{L})\*|[.!?…:])+$/u;
const KEEPS_ITS_MARK = /^(!!|(try|as|panic|todo|dbg|println|unimplemented|unreachable)!)$/;
const ABBREVIATION = /^(e\.g|i\.e|etc|vs)$/i;
/** The dot of `git add .` ends no sentence. */
const TAKES_DOT = /^(add|checkout|restore|--[a-z]*)$/;
const MAX_WORD = 300;

function splitWord(text: string, start: number): Token[] {
  const part = (from: number, to: number, kind: Token['kind']): Token => tokenOf(text.slice(from, to), start + from, start + to, kind);
  if (text.length > MAX_WORD) return [part(0, text.length, 'speech')];
  const from = LEAD.exec(text)?.[0].length ?? 0;
  const trailing = (end: number): number => (KEEPS_ITS_MARK.test(text.slice(from, end)) ? 0 : TRAIL.exec(text.slice(0, end))?.[0].length ?? 0);
  const trimmed = (end: number): number => Math.max(from, end - trailing(end));
  const body = text.slice(from, trimmed(text.length));
  const closes = body.endsWith(')') && body.split(')').length > body.split('(').length;
  const to = closes ? trimmed(from + body.length - 1) : from + body.length;
  return [
    ...(text.slice(0, from).includes('(') ? [tokenOf('(', start, start + 1, 'pause')] : []),
    ...(to > from ? [part(from, to, 'word')] : []),
    ...(closes ? [tokenOf(')', start + to, start + to + 1, 'pause')] : []),
    ...(/[.!?…]/.test(text.slice(to)) && !ABBREVIATION.test(body) ? [part(to, text.length, 'stop')] : []),
  ];
}

/** In quotes, one word or a command is code. More is speech. */
const isCode = (quoted: string): boolean => !/[\s\p{Script=Han}]/u.test(quoted) || PROGRAMS.has(quoted.split(' ')[0] ?? '');

/** Takes the plain words that come next, which are most of a line, and finds the piece after them. */
function pieceAfterWords(line: string, from: number, tokens: Token[]): RegExpExecArray | null {
  let at = from;
  for (PLAIN_WORD.lastIndex = at; PLAIN_WORD.test(line); at = PLAIN_WORD.lastIndex) {
    const [start, end] = [line[at] === ' ' ? at + 1 : at, PLAIN_WORD.lastIndex];
    tokens.push(tokenOf(line.slice(start, end), start, end, 'word'));
  }
  PIECES.lastIndex = at;
  return PIECES.exec(line);
}

export function split(line: string): Token[] {
  const tokens: Token[] = [];
  for (let match = pieceAfterWords(line, 0, tokens); match; match = pieceAfterWords(line, PIECES.lastIndex, tokens)) {
    const { 0: text, 1: ticked, 2: directive, 3: double, 4: single, 5: pause, 6: stop, index: start } = match;
    const code = ticked ?? directive;
    const quoted = double ?? single;
    const end = start + text.length;
    if (code !== undefined) tokens.push(tokenOf(code.trim(), start, end, 'code'));
    else if (quoted !== undefined) tokens.push(tokenOf(quoted.trim(), start, end, isCode(quoted) ? 'code' : 'speech'));
    else if (pause ?? stop) tokens.push(tokenOf(text, start, end, pause ? 'pause' : 'stop'));
    else if (/^\w*[a-z\d]$/i.test(text)) tokens.push(tokenOf(text, start, end, 'word'));
    else if (/^\.\.?$/.test(text) && TAKES_DOT.test(tokens.at(-1)?.text ?? '')) tokens.push(tokenOf('.', start, end, 'word'));
    else tokens.push(...splitWord(text, start));
  }
  return tokens;
}
