import { JS, type Language } from '../languages';
import { anyOf } from '../patterns';
import type { Match, Source } from '../source';
import { code, define, type Literal, strings, where } from './rows';

const MARKUP: Language[] = ['js', 'tsx', 'html', 'php'];
const WITH_STYLES: Language[] = [...JS, 'html'];
const COLOR = /(?<![&a-z\d])#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})(?![a-z\d-])|(?<![a-z])(?:rgba?|hsla?|oklch)\( ?[\d.]/i;
const PIXELS = /(?<![\w.])(?!0px)\d[\d.]{0,9}px\b/;

/** A theme is where the values are meant to be spelt out. */
const outsideTheme = ({ path }: Source): boolean =>
  !/(?:^|[/._-])(?:themes?|tokens?|palettes?|colou?rs|variables|tailwind\.config)[/._-]/i.test(path);

/** In a declaration's value: not a selector such as `#add`, and not the definition of a variable. */
function inValue({ start, end }: Match, { code: text }: Source): boolean {
  const lead = text.slice(Math.max(0, start - 300), start);
  const declaration = lead.slice(Math.max(...[...';{}'].map((sign) => lead.lastIndexOf(sign))) + 1).trim();
  return declaration.includes(':') && !/^(?:--|[$@])[\w-]+ ?:/.test(declaration) && !/^[^;{}\n]*\{/.test(text.slice(end, end + 200));
}

/** `#add` and `#123` may be a link, a selector or a ticket. Short ones count only where a colour is expected. */
function isColor({ text, lead }: Literal): boolean {
  if (/(?:\b(?:href|to|action|id|hash|target)\W{1,4}|(?:querySelector(?:All)?|\$|locator|get|find|closest)\()$/.test(lead)) return false;
  return anyOf(
    /^.#\w{6,8}.$|\[#|(?:rgba?|hsla?|oklch)\(|(?:colou?r|background|border|fill|stroke|shadow)[\w-]{0,20}: ?[^;\n]{0,40}#/,
    /(?:solid|px) #/,
  ).test(text)
    || (/^.#\w+.$/.test(text) && /colou?r|background|\bbg|border|fill|stroke|shadow|tint/i.test(lead));
}

/** How pages look. */
export const STYLES = {
  'inline-style': define('an inline style', 'Use a class, or the project\'s styling system.',
    code(MARKUP, /(?<![\w.$-]|(?:const|let|var) )style=[{"]/)),
  'important': define('!important', 'Use a more specific selector, or fix the rule that it fights.',
    code(['css'], /! ?important\b/), strings(WITH_STYLES, /(?<=[\w%)] ?)!important\b/, ({ text, lead }) => /:/.test(text) || /: ?$/.test(lead))),
  'color-literal': define('a hard-coded colour', 'Use one of the theme\'s colours.',
    where(outsideTheme, code(['css'], COLOR, inValue)), where(outsideTheme, strings(WITH_STYLES, COLOR, isColor)),
    where(outsideTheme, code(['dart', 'kotlin'], /\bColor\(0x/))),
  'px-unit': define('a size in px', 'Use rem, or the theme\'s spacing scale.',
    code(['css'], PIXELS, inValue), strings(WITH_STYLES, PIXELS, ({ text }) => /^.-?[\d.]+px|[:[] ?-?[\d.]+px/.test(text))),
  'raw-html': define('raw HTML', 'Set text, or build the elements.',
    code([...JS, 'html'], anyOf(
      /\bdangerouslySetInnerHTML\b|\.(?:inner|outer)HTML ?\+?=(?!=| ?"")|\.insertAdjacentHTML\(|\bdocument\.write\(|\bv-html\b/,
      /\{@html\b|\[innerHTML\]|\| ?safe\b/,
    )),
    code(['ruby', 'python', 'go', 'html'], /\.html_safe\b|\bmark_safe\(|\btemplate\.HTML\(/)),
};
