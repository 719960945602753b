import { matches } from '../globs';
import { perSource, type Source } from './source';

export const isTestFile = perSource((source: Source) => matches(source.path, [':tests', '**/{conftest.py,tests.py,tests.rs}']));

/** Where a Rust file's own tests start; the end of the file when it has none. */
export const testModuleAt = perSource(({ code }) => /#\[cfg\(test\)\]\s*mod \w+ ?\{|#\[(?:\w+::)?test\b/.exec(code)?.index ?? code.length);
