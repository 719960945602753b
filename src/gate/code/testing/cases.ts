import type { Use } from '../changes';
import { JS, JVM, type Language } from '../languages';
import type { Span } from '../lexer';
import { anyOf, inOrder } from '../patterns';
import { perSource, type Source } from '../source';
import { isTestFile } from '../test-files';

export type TestCase = Use & Span;

/** The first group that matches is the test's name. */
const CASES: [Language[], RegExp][] = [
  [[...JS, 'dart'],
    inOrder(
      /(?<![.\w$])/,
      /[xf]?it|x?test|specify|testWidgets|Deno\.test/,
      /(?:\.(?:skip|only|todo|concurrent|failing|fails|fixme)){0,2}\(\s*(?:'([^'\n]*)|"([^"\n]*)|`([^`\n]*))/,
    )],
  [JS, /(?<![.\w$])(?:it|test)(?:\.\w+)?\.(each)\b/],
  [['python', 'ruby'], /\bdef (test\w*)/],
  [['ruby', 'elixir', 'php'], /(?<![.\w>$])(?:x?it|test|specify|x?scenario)[ (]+(?:'([^'\n]*)|"([^"\n]*))/],
  [['go'], /\bfunc (?:\([^()]{0,60}\) )?(Test(?!Main\b)\w*)|\bt\.Run\("([^"\n]*)/],
  [['rust'], /\bfn(?<=#\[(?:\w{1,20}::)?(?:rs)?test\b[^{};]{0,200}fn) (\w+)/],
  [[...JVM, 'csharp'],
    /\b(?:void|fun|Task)(?<=(?:@(?:Parameterized)?Test|\[(?:Fact|Theory|Test|TestMethod|TestCase))\b[^;]{0,300}) +(?:(\w+)|`([^`\n]*))/],
  [['php', 'swift'], /\bfunc(?:tion)? (test\w*)/],
  [['c'], /\bTEST(?:_[FP]|_CASE)?\((?:\w+, ?(\w+)|"([^"\n]*))/],
];

/** Rust keeps tests beside the code. */
export const mayHoldTests = (source: Source): boolean => source.language === 'rust' || isTestFile(source);

export const casesOf = perSource((source): TestCase[] =>
  CASES.filter(([languages]) => languages.includes(source.language) && mayHoldTests(source))
  .flatMap(([, pattern]) => source.findWithStrings(pattern))
  .map(({ start, groups }) => ({ ...source.blockAt(start), at: start, name: groups.find(Boolean) ?? '' })));

/** How many tests run over a table. A new one may stand for any number of old tests. */
export const tablesIn = (source: Source): number =>
  source.find(anyOf(
    /\.each\b|\bparametrize\b|\bsubTest\(|@ParameterizedTest|\[Theory\]|\[\]struct ?\{|#\[rstest/,
    /\bfor \(const [^\n]{1,80} of\b/,
  )).length;
