import { type Command, InvalidArgumentError } from 'commander';
import { answeredLine, ColdStart, type Learned, learnedLine, type Offered, TOO_SHORT } from '../monitor/faculties/history/cold-start';
import { count } from '../platform/text';
import type { Watching } from '../taste/history/commits';
import { MAX_COMMITS } from '../taste/history/mine';
import { type Answer, ANSWERS } from '../taste/history/situations';
import { terminal } from './models-terminal';
import { home, print, show } from './output';

const SHOWN = 5;
type Given = [id: string, answer: Answer][];

/** Progress goes to a terminal's standard error. Ctrl-C ends the process, and git with it. */
async function watched<T>(work: (watching: Watching) => Promise<T>): Promise<T> {
  const report = (progress: string): unknown => process.stderr.isTTY && process.stderr.write(`\x1b[K${progress}\r`);
  return work({ report, signal: new AbortController().signal }).finally(() => report(''));
}

function limitOf(given: string): number {
  if (!/^[1-9]\d{0,6}$/.test(given)) throw new InvalidArgumentError('It must be a whole number from 1 to 9999999.');
  return Number(given);
}

function answerOf(given: string, earlier: Given = []): Given {
  const [, id, answer] = /^(\w+)=(fine|avoid)$/.exec(given) ?? [];
  if (!id) throw new InvalidArgumentError('It must be ID=fine or ID=avoid.');
  return [...earlier, [id, answer as Answer]];
}

const learnedLines = (learned: Learned): string[] => [
  learnedLine(learned),
  ...learned.authors.filter(({ reverts, fixups }) => reverts + fixups > 0).slice(0, SHOWN).map(({ name, you, commits, reverts, fixups }) =>
    `  ${name}${you ? ' (you)' : ''}: ${count(reverts, 'revert')} and ${count(fixups, 'fix-up')} in ${count(commits, 'commit')}`),
  ...learned.replaced.slice(0, SHOWN).map(({ from, to, by, commits }) => `  ${from} → ${to}: ${by}, in ${commits} commits`),
  ...learned.gaps,
];

const marked = (code: string): string[] => code.split('\n').map((line) => `    | ${line}`);
const situationLines = ({ id, question, code, instead, answer }: Offered): string[] =>
  [`${id}  ${question}${answer ? `  [${answer}]` : ''}`, ...marked(code), ...(instead ? ['    became', ...marked(instead)] : []), ''];

async function bootstrap(options: { json?: boolean; answer?: Given }): Promise<void> {
  const { situations, resolve } = await watched((watching) => new ColdStart(home, process.cwd()).offer(watching));
  const given = (options.answer ?? []).map(([id, answer]) => {
    const situation = situations.find((each) => each.id === id);
    if (!situation) throw new Error(`No situation is called ${id}. \`codedouble bootstrap\` lists them.`);
    return { situation, answer };
  });
  for (const { situation, answer } of given) await resolve(situation, answer);
  const open = situations.filter(({ answer }) => !answer);
  const asks = process.stdin.isTTY && process.stdout.isTTY && !options.json && !options.answer && open.length > 0;
  const choices = Object.entries({ ...ANSWERS, skip: 'Skip' }).map(([value, label]) => ({ label, value: value as Answer | 'skip' }));
  for (const situation of asks ? open : []) {
    print('');
    const answer = await terminal.pick(situationLines(situation).join('\n'), choices);
    if (!answer) break;
    if (answer !== 'skip') await resolve(situation, answer);
  }
  show({ situations }, options, () => (situations.length === 0 ? TOO_SHORT : asks || options.answer ? answeredLine(situations)
    : [...situations.flatMap(situationLines), 'Answer with `codedouble bootstrap --answer ID=fine` or `--answer ID=avoid`.']));
}

export function addHistoryCommands(program: Command): void {
  program.command('learn-history').description("learn from this repository's reverts, fix-ups and recurring replacements")
    .option('--limit <commits>', 'how many of the latest commits to read', limitOf, MAX_COMMITS).option('--json', 'print JSON')
    .action(async (options: { limit: number; json?: boolean }) => {
      show(await watched((watching) => new ColdStart(home, process.cwd()).learn(watching, options.limit)), options, learnedLines);
    });

  program.command('bootstrap').description('resolve a few real situations from this repository, to start your precedents')
    .option('--answer <id=answer>', 'answer a listed situation with fine or avoid (repeatable)', answerOf).option('--json', 'print JSON')
    .action(bootstrap);
}
