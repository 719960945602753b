import { RE2JS } from 're2js';
import { type Budget, MAX_PATH_LENGTH } from './limits';
import { isKnown, type Text } from './unknown';

export type Dialect = 'basic' | 'extended' | 'perl' | 'fixed';

/** POSIX patterns in RE2's syntax. In basic ones, a backslash turns `(){}|+?` on instead of off. */
function translated(pattern: string, dialect: Dialect): string {
  if (dialect === 'fixed') return RE2JS.quote(pattern);
  if (dialect === 'perl') return pattern;
  return pattern.replace(/\[\^?\]?(?:\[:\w+:\]|[^\]]){0,64}\]|\\.|[(){}|+?]|\$(?!$|\\[)|])|(?<!^|\\[(|])\^/gs, (token) => {
    if (token === '\\<' || token === '\\>') return '\\b';
    if (token.startsWith('[')) return token.replace(/\\(?![nt])/g, '\\\\');
    if (dialect === 'extended') return token;
    return /^\\[(){}|+?]/.test(token) ? token.slice(1) : token.length === 1 ? `\\${token}` : token;
  });
}

/** A pattern from a command. It runs in linear time, and answers `undefined` past the budget. */
export class Pattern {
  private constructor(private readonly regex: RE2JS, private readonly budget: Budget) {}

  /** `undefined` for what RE2 does not do, such as a backreference. `flags` are among `ims`, and `w` for whole words. */
  static of(pattern: Text, dialect: Dialect, flags: string, budget: Budget): Pattern | undefined {
    if (!isKnown(pattern) || pattern.length > MAX_PATH_LENGTH || !budget.spend('matching', 20_000)) return undefined;
    try {
      const source = `(?${flags.replace('w', '')}:${translated(pattern, dialect)})`;
      // POSIX takes the longest of the alternatives that fit, and Perl the first.
      const regex = RE2JS.compile(flags.includes('w') ? `(?:^|\\W)${source}(?:\\W|$)` : source, dialect === 'perl' ? 0 : RE2JS.LONGEST_MATCH);
      return budget.spend('matching', regex.programSize() * 100) ? new Pattern(regex, budget) : undefined;
    } catch {
      return undefined;
    }
  }

  test(text: string): boolean | undefined {
    return this.afford(text) ? this.regex.test(text) : undefined;
  }

  /** `template` refers to groups as `\1`, and to the whole match as `\0`. */
  replace(text: string, template: string, all: boolean): Text {
    if (!this.afford(text) || /\\[ULulE]/.test(template.replaceAll('\\\\', ''))) return undefined;
    const matcher = this.regex.matcher(text);
    const expanded = (_: string, sign: string): string => {
      if (/\d/.test(sign)) return Number(sign) <= matcher.groupCount() ? matcher.group(Number(sign)) ?? '' : '';
      return sign === 'n' ? '\n' : sign === 't' ? '\t' : sign;
    };
    let [result, at] = ['', 0];
    for (let first = true; (all || first) && matcher.find(); first = false) {
      if (!first && matcher.end() === at) continue;
      const replacement = template.replace(/\\(.)/gs, expanded);
      // Each search may read on to the end of the text.
      if (!this.budget.spend('text', replacement.length + template.length) || !this.budget.spend('matching', text.length - at)) return undefined;
      result += text.slice(at, matcher.start()) + replacement;
      at = matcher.end();
    }
    return result + text.slice(at);
  }

  private afford(text: string): boolean {
    return this.budget.spend('matching', (text.length + 10) * this.regex.programSize());
  }
}

/** A replacement that writes `$1` and `$&`, as Perl, JavaScript and PowerShell do, in the form that `replace` takes. */
export const fromDollars = (template: string): string =>
  template.replace(/\\.|\$(?:\{\d\}|[\d&])/gs, (sign) => (sign.startsWith('\\') ? sign : `\\${/\d/.exec(sign)?.[0] ?? 0}`));
