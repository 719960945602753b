import { MAX_PATH_LENGTH } from './limits';

/** Goes back only to the last star, so no pattern takes more than its length times the input's. */
function fitsSequence(items: readonly string[], tokens: readonly string[], star: string, fits: (item: string, token: string) => boolean): boolean {
  let [item, token, lastStar, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    const next = tokens[token];
    if (next === star) [lastStar, resume] = [token++, item];
    else if (next !== undefined && fits(items[item] ?? '', next)) [item, token] = [item + 1, token + 1];
    else if (lastStar >= 0) [item, token] = [++resume, lastStar + 1];
    else return false;
  }
  return tokens.slice(token).every((rest) => rest === star);
}

function fitsCharacter(character: string, token: string): boolean {
  if (token.length < 3) return token === '?' || character === token.replace(/^\\(?=.)/s, '');
  const negated = /^\[[!^]/.test(token);
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return negated !== ranges.some(([, from = '', to = from]) => character >= from && character <= to);
}

/** The shell's `*`, `?` and `[a-z]`, where a slash is a character like any other. */
export function fitsName(name: string, pattern: string): boolean {
  if (!/[*?[\\]/.test(pattern)) return name === pattern;
  return pattern.length <= MAX_PATH_LENGTH && fitsSequence([...name], pattern.match(/\\.|\[[^\]]{1,64}\]|./gsu) ?? [], '*', fitsCharacter);
}

/** The same part by part, with `**` for any number of folders. */
const fitsPath = (path: string, pattern: string): boolean => fitsSequence(path.split('/'), pattern.split('/'), '**', fitsName);

export const hasWildcard = (pattern: string): boolean => /[*?[]/.test(pattern.replace(/\\./gs, ''));
export const escapeWildcards = (text: string): string => text.replace(/[*?[\\]/g, '\\$&');

/** The choices of the first `{a,b}`, for programs that expand quoted patterns themselves. */
export function choicesOf(pattern: string): string[] {
  const braces = /\{([^{}]{1,200})\}/.exec(pattern);
  return braces?.[1]?.split(',').map((choice) => pattern.replace(braces[0], () => choice)) ?? [pattern];
}

/** Whether a line of an ignore file covers this path, or a folder above it. */
export function fitsIgnore(path: string, line: string): boolean {
  const pattern = line.replace(/^\.\//, '/').replace(/\/$/, '');
  return fitsPath(path, `${pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`}/**`);
}
