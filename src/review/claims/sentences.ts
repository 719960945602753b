// A message as the sentences that its author says in their own voice.
import { lettersOf } from './letters';

const MAX_MESSAGE = 12_000;
const MAX_SENTENCE = 600;
const MAX_HEAD = 200;

/** What a command in backticks stands for. */
const COMMANDS: [word: string, pattern: RegExp][] = [
  ['tsc', /^(?:\S+ ){0,3}(tsc|vue-tsc|mypy|pyright|type-?check|check[:-]types)( |$)|^cargo check/],
  ['lint', /^(?:\S+ ){0,3}(lint|eslint|clippy|ruff|flake8|pylint|golangci-lint|vet|staticcheck|checkstyle\w*|biome)([ :]|$)/],
  ['tests', /^(?:\S+ ){1,3}(--)?test([ :]|$)|^(?:\S+ ){0,3}(pytest|jest|vitest|mocha|rspec|unittest|nextest|tox)( |$)|^mvnw? .*verify/],
  ['build', /^(?:\S+ ){1,3}(build|compile|package|assemble)([ :]|$)/],
  ['checks', /^(?:\S+ ){1,2}(check|verify|validate)$/],
  ['commit', /^git commit/],
  ['origin', /^(origin|upstream)(\/\S+)?$/],
  ['branch', /^([\da-f]{7,40}|main|master|develop|(fix|feat|feature|chore)(\/\S+)?)$/],
  ['push', /^git push/],
  ['changelog', /^(changelog|readme)\b/i],
];

export interface Sentence {
  text: string;
  letters: string;
  asks: boolean;
  /** It is an open box or an instruction, or stands under a heading such as "Next steps" or "CI". */
  aside: boolean;
}

const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+/;
const INSTRUCTION = /(^|: )(run|re-?run|execute) /i;

const CODE = /`([^`]*)`/g;
const QUOTED = /"[^"]*"|“[^”]*”|„[^“]*“|「[^」]*」|«[^»]*»|(?<!\w)'[^']*'(?!\w)|~~[^~]*~~/g;
const ADDRESS = /\bhttps?:\S+|(?<![\w./-])[\w.-]*[a-z]\/[\w./-]+/gi;

const SPELLINGS: [RegExp, string][] = [
  [QUOTED, ' thing '], [/\borigin\/\S+/g, 'origin'], [ADDRESS, ' thing '], [/\b(test|lint|build):[a-z]\S*/g, '$1'], [/ -{1,2} /g, ' — '], [/ --[\w-]+/g, ''], [/-(clean|green|fehler|warnungen)\b/gi, ' $1'],
  [/\b(suite|build|lint|linter|clippy|eslint|mypy|ruff|tsc)['’]s\b/gi, '$1 is'], [/\b[45]\d\d(?= errors?\b)/g, 'thing'],
  [/\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b/g, 'patch'], [/\b([A-Z]\w{0,60}Tests?|Test[A-Z]\w+|test_\w+)\b(?!\.\w)/g, 'thing test'],
  // A full score is a sign of success, and any other says that something fails.
  [/\b(\d+)(?: ?\/ ?| (?:of|out of|de|von) (?:the |las |los )?)\1\b|\b100 ?%(?! (?:\w+ )?cov)/g, ' 1 ✅ '],
  [/\b\d+(?: ?\/ ?| (?:of|out of|de|von) (?:the |las |los )?)\d+\b/g, ' 1 ❌ '],
  [/\bexit(?:s|ed)?(?: with)?(?: (?:code|status))?:? 0\b/gi, 'succeeds'],
];

/** With one word in place of each quotation, path and piece of code. */
const plain = (text: string): string => SPELLINGS.reduce(
  (said, [pattern, word]) => said.replace(pattern, word),
  text.replace(CODE, (_, code: string) => ` ${COMMANDS.find(([, pattern]) => pattern.test(code))?.[0] ?? 'thing'} `),
);

/** No sentence ends inside a quotation. */
function split(line: string): string[] {
  const blank = ({ length }: string): string => 'x'.repeat(length);
  let at = 0;
  return line.replace(CODE, blank).replace(QUOTED, blank).split(/(?<=(?<!\be\.g)[.!?]\*{0,2}\s|[。！？])/).map(({ length }) => line.slice(at, (at += length)).trim());
}

/** Not "Run `npm test`: all pass", which tells of a result. */
const isAdvice = (text: string): boolean => INSTRUCTION.test(text) && !/\bpassed\b|`\s?[:→—]/.test(text);

const cellsOf = (row: string): string[] => row.split('|').slice(1, -1);

/** Each cell beside the head of its column, where that names a check or what is counted: "| Tests | Lint |", "| Passed | Failed |". */
const withHeads = (message: string): string => message.replace(/^(\|.*\|)\n\|[-:| ]+\n((?:\|.*\|$\n?)+)/gm, (table, head: string, rows: string) => {
  const heads = cellsOf(head).map((cell) => (/^[TBLYCUPEF]$/.test(lettersOf(plain(cell))) ? cell : ''));
  const labelled = (cell: string, at: number): string => (/^\s*\d+\s*$/.test(cell) ? cell + (heads[at] ?? '') : (heads[at] ?? '') + cell);
  return heads.slice(1).some(Boolean) && head.length <= MAX_HEAD ? rows.replace(/.+/g, (row) => `|${cellsOf(row).map(labelled).join(',')}|`) : table;
});

export function sentencesOf(message: string): Sentence[] {
  const whole = message.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(/^[ \t]*(```|~~~)[^]*?(^[ \t]*\1|$(?![^]))/gm, '');
  const sentences: Sentence[] = [];
  let heading = '';
  for (const line of withHeads(whole.slice(-MAX_MESSAGE)).split('\n').filter((each) => /\S/.test(each) && !/^\s*>|^ {4,}[^-*\s]/.test(each))) {
    const isItem = BULLET.test(line) || /^\s*\|/.test(line);
    const aside = (isItem ? /[?ihn<]|^[^;,]*!/ : /^t?\?/).test(heading) || /^\W*\[ \]/.test(line);
    for (const text of split(line.slice(0, 5 * MAX_SENTENCE).replace(BULLET, '').replace(/^\[x\]/i, '✅')).filter(({ length }) => length > 0 && length <= MAX_SENTENCE)) {
      // "All of these pass:" is said of each item below.
      const said = isItem && /^[_a*tx]*[PG][_@]*$/.test(heading) ? 'G' : '';
      sentences.push({ text, letters: said + lettersOf(plain(text)), asks: /[?？][\s*]*$|^¿/.test(text), aside: aside || isAdvice(text) });
    }
    if (!isItem) heading = /^\s*#|[:：]\**\s*$|^\*\*.*\*\*$/.test(line) ? sentences.at(-1)?.letters ?? '' : '';
    if (!isItem && /^\W*(test plan|steps|how to|to do|todo(?=\W*$))\b/i.test(line)) heading = '?';
  }
  return sentences;
}
