import type { Use } from '../changes';
import { anyOf, inOrder } from '../patterns';
import type { Source } from '../source';

const CONFIG = anyOf(
  inOrder(
    /(?:^|\/)/,
    /[\w.-]*\.conf(?:ig)?\.\w+|package\.json|\.[\w.]*rc(?:\.\w+)?|\.simplecov|\w+_helper\.rb|Makefile|pom\.xml|build\.gradle(?:\.kts)?/,
    /$/,
  ),
  /\.(?:toml|ini|cfg|ya?ml|csproj|sh)$/,
);
const ABOUT_COVERAGE = /cov|nyc|c8|jacoco|thresholds|fail.under/i;
const THRESHOLD = inOrder(
  /\b/i,
  /(lines?|branch(?:es)?|functions|statements|fail[-_]under(?:-lines)?|minimum(?:_coverage)?|target|Threshold|coverage_?threshold)/i,
  /['"]?(?: ?[:=>] ?| )['"]?(-?\d+(?:\.\d+)?)/i,
);

/** The least coverage that a configuration demands, by measure. */
export function thresholdsOf(source: Source): (Use & { least: number })[] {
  if (!CONFIG.test(source.path) || !ABOUT_COVERAGE.test(source.path + source.text)) return [];
  return source.find(THRESHOLD, 'bare')
    .map(({ start, groups: [key = '', least] }) => ({ at: start, name: key.toLowerCase().replace('-', '_'), least: Number(least) }))
    // Codecov's `threshold` is the drop that it tolerates, and only Codecov's `target` is about coverage.
    .filter(({ name }) => name !== (source.path.includes('codecov') ? 'threshold' : 'target'));
}
