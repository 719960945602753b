import { execFileSync } from 'node:child_process';
import path from 'node:path';
import type { Learned } from '../../../src/monitor/clients/cold-start';
import { repeated } from '../inputs';
import type { Part, Side } from '../stage';
import type { Table } from '../table';
import { timed } from '../timing';

const git = ({ user }: Side, cwd: string, args: string[], input?: string): string =>
  execFileSync('git', args, { cwd, input, env: user.env, encoding: 'utf8', maxBuffer: Infinity });

/** Each commit rewrites a function in one of 200 files. Of every 20, one is a revert and one a fix-up. */
function generated(side: Side, commits: number): string {
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const stream = repeated(commits, (n) => {
    const subject = n % 20 === 10 ? `Revert "Add step ${n - 1}"` : n % 20 === 19 ? `Fix step ${n - 1}` : `Add step ${n}`;
    const file = `src/part${(subject.startsWith('Add') ? n : n - 1) % 200}.ts`;
    const text = repeated(40, (at) => `export function step${at}(value: number) {\n  return value > ${at === n % 40 ? n : 0} ? 1 : 2;\n}\n`);
    return `commit refs/heads/main\ncommitter Dev${n % 7} <dev${n % 7}@example.com> ${1.7e9 + n * 3600} +0000\n${data(subject)}M 644 inline ${file}\n${data(text)}`;
  });
  const folder = path.join(side.user.root, `generated-${commits}`);
  git(side, side.cwd, ['init', '-q', '-b', 'main', folder]);
  git(side, folder, ['fast-import', '--quiet'], stream);
  return folder;
}

export const history: Part = {
  about: '`learn-history` on generated repositories, or on those named after it, with its reverts checked against git log',
  async measure(stage, folders) {
    const side = stage.empty();
    side.begin();
    const table: Table = {};
    for (const cwd of folders.length > 0 ? folders.map((folder) => path.resolve(folder)) : [100, 5000].map((commits) => generated(side, commits))) {
      const learn = (): Learned => side.json<Learned>('learn-history', { cwd });
      const log = (...args: string[]): string[] => git(side, cwd, ['log', '--no-merges', '--format=%H %s', ...args]).split('\n').filter(Boolean);
      const ms = await timed(learn);
      const { commits, reverts, fixups, reverted, added } = learn();
      const expected = new Set([...log('-E', '--grep=^This reverts commit [0-9a-f]{7}'), ...log().filter((line) => /^\w+ revert\b/i.test(line))]);
      table[path.basename(cwd)] = {
        commits, ms, '/git log --numstat': ms / await timed(() => log('--numstat', '-n', String(commits))),
        'fix-ups': fixups, reverts, 'by git log': expected.size,
        'missed': [...expected].filter((line) => !reverted.some(({ commit }) => line.startsWith(commit))).length, 'added by a second run': added,
      };
    }
    return table;
  },
};
