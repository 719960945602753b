import { UNKNOWN } from '../unknown';

export interface Token {
  text: string;
  /** Of a line break, how far the next line is indented. */
  indent?: number;
  /** The value of a string literal, given those of the variables that it names. */
  string?: (variable: (name: string) => string | undefined) => string;
}

const quoted = (quote: string): string => `${quote}(?:\\\\[^]|[^${quote}\\\\])*${quote}?`;
const tripled = (quote: string): string => `${quote.repeat(3)}(?:\\\\[^]|[^\\\\])*?(?:${quote.repeat(3)}|$)`;
const REST = String.raw`[$\w]+|::|[=!<>+]=+|=>|\S|\n[ \t]*`;

const PYTHON = new RegExp(`#.*|[rbfRBF]{0,2}(?:${tripled('"')}|${tripled('\'')}|${quoted('"')}|${quoted('\'')})|${REST}`, 'g');
const SLASHED = String.raw`//.*|/\*[^]*?(?:\*/|$)|(?<=[(,=] ?)/(?:\\.|[^/\\\n]){1,500}/\w*`;
const JAVASCRIPT = new RegExp(`${SLASHED}|${quoted('"')}|${quoted('\'')}|${quoted('`')}|${REST}`, 'g');
const OTHERS = new RegExp(`#.*|${quoted('"')}|${quoted('\'')}|${REST}`, 'g');

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\', '"': '"', '\'': '\'', '`': '`', $: '$' };

function unescaped(body: string, language: string, quote: string): string {
  if (quote === '\'' && language !== 'python' && language !== 'javascript') return body.replace(/\\(['\\])/g, '$1');
  return body.replace(/\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([^]))/g, (sign, byte?: string, unit?: string, letter: string = '') =>
    (byte ?? unit ? String.fromCharCode(parseInt(byte ?? unit ?? '', 16)) : ESCAPES[letter] ?? sign));
}

/** How a literal with this prefix and quote names a variable. */
function holesOf(language: string, prefix: string, quote: string): RegExp | undefined {
  if (language === 'python') return /f/i.test(prefix) ? /\{([^{}]*)\}/g : undefined;
  if (language === 'javascript') return quote === '`' ? /\$\{([^{}]*)\}/g : undefined;
  return quote !== '"' ? undefined : language === 'ruby' ? /#\{([^{}]*)\}/g : /(\$\w+)/g;
}

export function tokensOf(code: string, language: string): Token[] {
  const texts = code.match(language === 'python' ? PYTHON : language === 'javascript' ? JAVASCRIPT : OTHERS) ?? [];
  return texts.filter((text) => !/^(#|\/[/*])/.test(text)).map((text) => {
    if (text.startsWith('\n')) return { text: '\n', indent: text.length - 1 };
    const [, prefix = '', quote] = /^([a-z]{0,2})("""(?=...)|'''(?=...)|["'`])/is.exec(text) ?? [];
    if (quote === undefined) return { text };
    const body = text.slice(prefix.length + quote.length, -quote.length);
    const holes = holesOf(language, prefix, quote);
    return {
      text,
      string: (variable) => {
        const plain = /r/i.test(prefix) ? body : unescaped(body, language, quote);
        return holes ? plain.replace(holes, (_, name: string) => variable(name) ?? UNKNOWN) : plain;
      },
    };
  });
}
