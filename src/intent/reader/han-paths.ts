// Chinese has no spaces to show where a path ends, so one with Han characters is known only if the repository has it.
import { HAN } from './names';
import type { Repository } from './repository';
import { type Token, tokenOf } from './tokens';

const LEAD = /^(@|\.\/)/;
/** Each Han character is a piece. */
const MAX_PIECES = 32;

/** Without a slash or a dot, the name of a folder is as likely an ordinary word. */
function isKnown(text: string, repository: Repository): boolean {
  if (!/[./]/.test(text)) return false;
  const path = text.replace(LEAD, '').replace(/\/$/, '');
  return repository.named(path.slice(path.lastIndexOf('/') + 1)).some((each) => `/${each}`.endsWith(`/${path}`)) && HAN.test(path);
}

/** Joins the pieces of each such path into one token of code. */
export function withHanPaths(line: string, pieces: Token[], repository: Repository): Token[] {
  if (!HAN.test(line) || !/[./]/.test(line) || repository.hanInitials.size === 0) return pieces;
  const tokens: Token[] = [];
  for (let at = 0, first = pieces[at]; first; first = pieces[++at]) {
    const { start } = first;
    const mayBegin = LEAD.test(first.text) || repository.hanInitials.has(first.text.charAt(0));
    const run = mayBegin ? pieces.slice(at, at + MAX_PIECES) : [];
    const last = run.findLastIndex(({ end }) => isKnown(line.slice(start, end), repository));
    const end = run[last]?.end;
    tokens.push(end === undefined ? first : tokenOf(line.slice(start, end), start, end, 'code'));
    at += Math.max(0, last);
  }
  return tokens;
}
