import { JS, JVM, type Language, PROGRAMS } from '../languages';
import { type Match, piece, type Source } from '../source';
import { isTestFile, testModuleAt } from '../test-files';
import { code, define } from './rows';

const CATCHING: Language[] = [...JS, ...JVM, 'csharp', 'c', 'php', 'swift', 'dart'];

const EMPTY_HANDLERS = [
  code(CATCHING, /(?<![.\w])catch\s*(?:\([^()]{0,200}\)\s*)?\{\s*\}/),
  code(JS, /\.catch\(\s*(?:\(\w*\)|\w+) ?=> ?(?:\{\s*\}|null|undefined)\s*\)/),
  code(['python'], /\bexcept\b[^:\n]{0,200}:\s*(?:pass\b|\.\.\.)/),
  code(['ruby'], /\brescue\b(?: nil\b|[^\n]{0,200}\n\s*(?:nil\s+)?end\b)/),
  code(['go'], /\berr != nil \{\s*\}/), code(['rust'], /\bErr\(_\w*\) => (?:\{\s*\}|\(\))/),
];

const BARE_HANDLERS = [code(['python'], /\bexcept *:/), code(['ruby'], /\brescue(?: *$| *=>)/), code(['csharp'], /\bcatch\s*\{/),
  code(['c'], /\bcatch ?\(\.\.\.\)/)];

/** In Rust, what follows `#[cfg(test)]` is tests, where a panic is how one fails. */
const outsideRustTests = ({ start }: Match, source: Source): boolean => !isTestFile(source) && start < testModuleAt(source);

/** `console.error` and writes to standard error report a fault; they are not debug prints. */
const toStandardOutput = ({ end }: Match, source: Source): boolean => !/\bfile ?=/.test(piece(source.code, source.bracketAt(end - 1)));

/** Output, waiting and the handling of errors. */
export const ERRORS = {
  'print': define('a print statement', 'Remove it, or use the project\'s logger.',
    code(JS, /\bconsole\s*\.\s*(?:log|debug|info|dir|table|trace)\b/),
    code(['python'], /(?<![.\w]|def )(?:pprint\.)?p?print\(/, toStandardOutput),
    code(['go'], /\bfmt\.Print(?:ln|f)?\(|(?<![.\w])print(?:ln)?\(/), code(['rust'], /\b(?:print|println|dbg)!/),
    code(JVM, /\bSystem\.out\.print|\.printStackTrace\(\)/),
    code(['kotlin', 'scala', 'swift', 'dart', 'lua'], /(?<![.\w]|fun |func |def )(?:print|println|debugPrint|NSLog)\(/),
    code(['csharp'], /\b(?:Console|Debug)\.Write(?:Line)?\(/), code(['c'], /(?<![.\w>])(?:printf|puts|NSLog)\(|\bcout ?<</),
    code(['ruby'], /(?<![.\w:]|def )(?:puts|pp|print)\b(?!:| ?=)|^[ \t]*p[ (](?![=.<|+-])/),
    code(['php'], /(?<![\w>$:])(?:var_dump|print_r|dd|dump)\(/), code(['elixir'], /\bIO\.(?:puts|inspect)\b/)),
  'sleep': define('a sleep', 'Wait for the event or condition itself.',
    code(PROGRAMS, /(?<![\w$]|(?:def|function|fn|func|fun) )(?:u?sleep|Sleep|sleep_for|waitForTimeout|wait_for_timeout|Task\.Delay) ?\(/),
    code(JS, /\bsetTimeout\( ?(?:r|res|resolve|done|ok)\b ?,|\bcy\.wait\(\d|\bawait (?:delay|wait|setTimeout)\(\d/),
    code(['ruby', 'shell'], /(?<![\w.-])sleep +[\d$]/), code(['kotlin'], /(?<![.\w])delay\(/), code(['dart'], /\bFuture\.delayed\(/)),
  'try-catch': define('a try block', 'Let the error propagate, or fix its cause.',
    code(CATCHING, /(?<![.\w])catch\s*[({]/), code(['python'], /(?<![.\w])except\b/), code(['ruby', 'elixir'], /(?<![.\w:])rescue\b/)),
  'bare-except': define('a bare except', 'Catch the specific exception that can occur.', ...BARE_HANDLERS),
  'broad-except': define('a catch-all handler', 'Catch the specific exception that can occur.', ...BARE_HANDLERS,
    code(['python'], /\bexcept +(?:\((?:[\w.]+, ?){0,9})?(?:Base)?Exception\b/), code(['ruby'], /\brescue +(?:Exception|StandardError)\b/),
    code([...JVM, 'csharp', 'php'], /\bcatch ?\((?:final |\w+: ?|\\|System\.)?(?:Exception|Throwable)\b/)),
  'empty-catch': define('a handler that swallows the error', 'Handle the error, report it or let it propagate.', ...EMPTY_HANDLERS),
  'ignored-error': define('an ignored error', 'Check the error, and handle or return it.', ...EMPTY_HANDLERS,
    code(['go'], /(?:, ?|^[ \t]*|[{;] )_ :?= ?(?!range\b|(?:\w+\.)?(?:Cut\w*|Load|LookupEnv|Caller)\()\w+(?:\.\w+){0,9}\(/),
    code(['rust'], /\blet _ = [\w.:]+!?\(|\)\.ok\(\);/), code(['python'], /\bsuppress\((?:Base)?Exception\)/), code(['swift'], /\btry\?/)),
  'throw': define('a throw', 'Return the failure as a value.',
    code(CATCHING, /(?<![.\w$])throw +[\w$(]/), code(['python', 'ruby', 'elixir'], /(?<![.\w:])raise[ (]+\w/)),
  'unsafe': define('unsafe code', 'Use a safe API.', code(['rust', 'csharp'], /\bunsafe\b(?!\()/), code(['go'], /\bunsafe\.\w/)),
  'unwrap': define('an unwrap', 'Propagate the failure, or handle the empty case.',
    code(['rust'], /\.unwrap\(\)/, outsideRustTests), code(['swift'], /(?<=[\w)\]])!(?!=)/), code(['kotlin'], /(?<=[\w)\]])!!/)),
  'panic': define('a panic', 'Return an error instead.',
    code(['go'], /(?<![.\w])panic\(|\blog\.Panic/), code(['rust'], /\b(?:panic|todo|unimplemented|unreachable)!/, outsideRustTests),
    code(['swift'], /\bfatalError\(/)),
};
