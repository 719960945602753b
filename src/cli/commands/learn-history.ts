import type { Command } from 'commander';
import { ColdStart, type Learned, learnedLine } from '../../monitor/clients/cold-start';
import { count } from '../../platform/text';
import { MAX_COMMITS } from '../../taste/history/mine';
import { wholeNumberUpTo } from '../arguments';
import { show } from '../output';
import { watched } from '../progress';
import { home } from '../request';

const SHOWN = 5;

const learnedLines = (learned: Learned): string[] => [
  learnedLine(learned),
  ...learned.authors.filter(({ reverts, fixups }) => reverts + fixups > 0).slice(0, SHOWN).map(({ name, you, commits, reverts, fixups }) =>
    `  ${name}${you ? ' (you)' : ''}: ${count(reverts, 'revert')} and ${count(fixups, 'fix-up')} in ${count(commits, 'commit')}`),
  ...learned.replaced.slice(0, SHOWN).map(({ from, to, by, commits }) => `  ${from} → ${to}: ${by}, in ${commits} commits`),
  ...learned.gaps,
];

export function define(command: Command): void {
  command.description("learn from this repository's reverts, fix-ups and recurring replacements; what it learns blocks nothing")
    .option('--limit <commits>', 'how many of the latest commits to read', wholeNumberUpTo(9_999_999), MAX_COMMITS)
    .action(async ({ limit }: { limit: number }) => {
      show(await watched('Reading commits', (watching) => new ColdStart(home, process.cwd()).learn(watching, limit)), learnedLines);
    });
}
