import { anywhere, code, codeAndString, type Row, usesOf } from '../constructs/rows';
import { JS, JVM } from '../languages';
import { anyOf, inOrder } from '../patterns';
import { piece, type Source } from '../source';
import { mayHoldTests } from './cases';

const MARKS: Row[] = [
  code(JS, inOrder(
    /(?<![.\w$])/,
    anyOf(
      /(?:it|test|describe|suite|context)(?:\.(?:concurrent|describe|serial))?\.(?:skip|skipIf|only|todo|failing|fails|fixme)\b/,
      /(?:x(?:it|test|describe|context)|fdescribe)(?:\.each)?\(\s*["[]|(?:this|t|ctx)\.skip\((?!\d)/,
      // Other functions are called `fit` too, so this one must be given a test's body.
      /fit(?:\.each\b|\(\s{0,40}" {0,200}",\s{0,40}(?:async\b|function\b|\(|\w{1,40} ?=>|\w{0,20}Async\(|inject\())/,
    ),
  )),
  code([...JS, 'dart'], /(?<=(?<![.\w])(?:it|test|describe)\(" {0,200}", \{ ?|\}, )(?:skip|todo|only): ?(?:true|")/),
  code(JS, /(?<=(?<![.\w])(?:it|test)\(" {0,200}", (?:async )?\(\) => \{\s{0,40})return[;\n]/),
  code(['python'], anyOf(
    /\b(?:pytest\.(?:mark\.)?|mark\.)(?:skip|skipif|xfail|importorskip)\b/,
    /@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|\.skipTest\(|\braise (?:unittest\.)?SkipTest|\b__test__ = False/,
  )),
  code(['python'], /(?<=\bdef test\w{0,100}\([^()]{0,200}\):\s{1,40})return\b(?! \S)/),
  code(['go'], /\b(?:[tb]|tb|T\(\))\.Skip(?:f|Now)?\(/), anywhere(['go'], /^\/\/go:build ignore\b/),
  code(['rust'], /#\[ignore\b/), code(JVM, /@(?:Disabled\w*|Ignore)\b|\bassumeTrue\(false|@Test\(enabled ?= ?false/),
  code(['csharp'], /[(,] ?Skip ?= ?"|\[Ignore\b|\bAssert\.(?:Ignore|Inconclusive)\(/),
  code(['php'], /\bmarkTest(?:Skipped|Incomplete)\(|->skip\((?!\d)/),
  code(['ruby'], anyOf(
    /(?<![.\w:])(?:x(?:it|describe|context|specify|scenario)|fit|fdescribe) +["A-Z]/,
    /(?<=^[ \t]{0,40})(?:skip|pending)(?:[ (]+"| *$| if\b)|(?<=", )(?:skip: |:skip\b)/,
  )),
  code(['elixir'], /@(?:module)?tag :skip/), code(['swift'], /\bXCTSkip/), codeAndString(['c'], /\bGTEST_SKIP\b|\bDISABLED_\w/),
];

const RUNNER_CONFIG = anyOf(
  inOrder(
    /(?:^|\/)/,
    anyOf(
      /(?:jest|vitest|vite|playwright|cypress)\.config\.\w+|package\.json|\.mocharc\.\w+|pytest\.ini|tox\.ini|setup\.cfg/,
      /pyproject\.toml|conftest\.py|Makefile|\.gitlab-ci\.yml/,
    ),
    /$/,
  ),
  /^\.github\/workflows\//,
);
const IGNORE_LIST = /\b(?:testPathIgnorePatterns|testIgnore|excludeSpecPattern|collect_ignore(?:_glob)?|exclude)['"]? ?[:=] ?[['"]/;
const IGNORE_FLAG = anyOf(
  /--deselect\b/,
  inOrder(
    /(?<=(?:pytest|addopts|jest|vitest|mocha|go test|cargo test)\b[^&;|]{0,200})/,
    /--(?:ignore(?:-glob)?|testPathIgnorePatterns|exclude|skip)[= ](?!\S{0,20}node_modules)|-k[= ]\\?['"]not\b| -skip\b/,
  ),
);
/** What a runner is told to ignore so that it does not run what is not its own. */
const NOT_TESTS = /node_modules|\b(?:dist|build|out|coverage|e2e|fixtures?|helpers?|next|vendor|worktrees?|playwright|cypress)\b/;

function ignoredByRunner(source: Source): number[] {
  const entries = source.find(IGNORE_LIST, 'bare').flatMap(({ start, end }) => {
    const general = source.bare.startsWith('exclude', start) && !source.bare.startsWith('excludeSpec', start);
    if (general && (!/vite/.test(source.path) || /\b(?:coverage|optimizeDeps): ?\{[^}]*$/.test(source.code.slice(Math.max(0, start - 500),
      start)))) return [];
    return source.code[end - 1] === '[' ? source.itemsAt(end - 1) : [source.expressionAt(end - 1)];
  });
  const ignored = entries.filter((entry) => source.code[entry.start] === '"' && !NOT_TESTS.test(piece(source.bare, entry)));
  return [...ignored, ...source.find(IGNORE_FLAG, 'bare')].map(({ start }) => start);
}

/** Where a file keeps tests from running. A runner's first configuration only says what the suite is. */
export const skipsOf = (source: Source, isNewFile: boolean): number[] =>
  [...(mayHoldTests(source) ? usesOf(MARKS, source) : []), ...(RUNNER_CONFIG.test(source.path) && !isNewFile ? ignoredByRunner(source) : [])];
