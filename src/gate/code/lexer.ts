import { perKey } from '../memo';
import { type Language, syntaxOf } from './languages';

export interface Span {
  start: number;
  end: number;
}

export interface Lexed {
  comments: Span[];
  strings: Span[];
  /** The text at the same offsets, with comments as spaces and each string as spaces between double quotes, line breaks included. */
  code: string;
}

const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]?|\$(?!\{))*(?:`|\$\{|$)/y;

const scannersOf = perKey((language: Language): [plain: RegExp, inHole: RegExp] => {
  const { comments, strings } = syntaxOf(language);
  const [comment, string] = [comments, strings].map((patterns) => patterns.map(({ source }) => source).join('|') || '(?!)');
  return [new RegExp(`(${comment})|${string}`, 'g'), new RegExp(`(${comment})|${string}|[{}]`, 'g')];
});

function blankString(literal: string, language: Language): string {
  const { holes } = syntaxOf(language);
  let blank = '"';
  if (holes?.within.test(literal)) for (const hole of literal.matchAll(holes.hole)) blank = blank.padEnd(hole.index) + hole[0];
  return blank.length < literal.length ? `${blank.padEnd(literal.length - 1)}"` : blank;
}

/** Tells code from comments and strings, in one pass. */
export function lex(text: string, language: Language): Lexed {
  const [plain, inHole] = scannersOf(language);
  const lexed: Lexed = { comments: [], strings: [], code: '' };
  // JavaScript's templates nest. Each open brace within one is listed here, with its template when it opened a hole.
  const braces: (Span | undefined)[] = [];
  for (let at = 0; ;) {
    const scanner = braces.length > 0 ? inHole : plain;
    scanner.lastIndex = at;
    const match = scanner.exec(text);
    lexed.code += text.slice(at, match?.index);
    if (!match) return lexed;
    const token = match[0];
    const span = { start: match.index, end: (at = scanner.lastIndex) };
    const template = token === '`' ? span : token === '}' ? braces.pop() : undefined;
    if (template) {
      if (template === span) lexed.strings.push(span);
      TEMPLATE_TEXT.lastIndex = at;
      const piece = TEMPLATE_TEXT.exec(text)?.[0] ?? '';
      const opensHole = piece.endsWith('${');
      if (opensHole) braces.push(template);
      template.end = at += piece.length;
      lexed.code += (template === span ? '"' : '}').padEnd(piece.length) + (opensHole ? '{' : piece && '"');
    } else if (token === '{' || token === '}') {
      if (token === '{') braces.push(undefined);
      lexed.code += token;
    } else if (match[1] === undefined) {
      lexed.strings.push(span);
      lexed.code += blankString(token, language);
    } else {
      lexed.comments.push(span);
      lexed.code += ' '.repeat(token.length);
    }
  }
}
