// What 500 anchors add to the gate's verdict on one action. Run `npm run build`, then `npx tsx bench/gate.ts`.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Action } from '../src/gate/action';
import { ACTS } from '../src/gate/acts';
import type { Check } from '../src/gate/checks';
import { CONSTRUCTS } from '../src/gate/checks/construct';
import { effectsOf } from '../src/gate/effects';
import { judge, type Rule } from '../src/gate/verdict';

const ROUNDS = 600;
const pick = <T>(items: readonly T[], at: number): T => items[at % items.length] as T;
const KINDS: ((at: number) => Check)[] = [
  (at) => ({ kind: 'protected', paths: [pick([`lib/part${at}`, `**/secret${at}.*`, `src/area${at}/**/*.ts`], at)], ops: ['create', 'change', 'delete'] }),
  (at) => ({ kind: 'dependency', op: 'use', names: [`package-${at}`] }),
  (at) => (at % 4 === 0 ? { kind: 'act', act: pick(ACTS, at / 4) } : { kind: 'command', words: pick([[`tool${at}`], ['git', `verb${at}`, '-f'], ['npm', 'run', `job${at}`]], at) }),
  (at) => ({ kind: 'construct', construct: pick(CONSTRUCTS, at) }),
  (at) => ({ kind: 'symbol', symbol: pick([`legacyCall${at}`, `module${at}.run()`, `.old${at}`], at) }),
];
const RULES: Rule[] = KINDS.flatMap((make) => Array.from({ length: 100 }, (_, at) => ({ checks: [make(at)], exceptions: [] })));

const code = (functions: number): string => `import { z } from 'zod';\n\n${Array.from({ length: functions }, (_, at) => `/** Totals the order. */
export function total${at}(items: Item[], rate: number): string {
  const net = items.filter((item) => item.count > 0).reduce((sum, item) => sum + item.price * item.count, 0);
  if (net === 0) return 'nothing to pay';
  const gross${at} = Math.round(net * (1 + rate));
  return format(gross${at}, 'EUR');
}
`).join('\n')}`;
const edit = (file: string): Action => ({ kind: 'edit', path: file, edits: [{ old: 'format(gross9,', new: 'format(Math.max(gross9, 1),' }] });
const ACTIONS: Record<string, Action> = {
  'edit in 200 lines': edit('src/small.ts'),
  'edit in 2,000 lines': edit('src/large.ts'),
  'write of 64 lines': { kind: 'write', path: 'src/new.ts', content: code(8) },
  'shell command': { kind: 'shell', command: 'git status --short && npm test -- src/a.test.ts 2>&1 | tail -20' },
};

async function main(root: string): Promise<void> {
  fs.mkdirSync(path.join(root, 'src'));
  fs.writeFileSync(path.join(root, 'src/small.ts'), code(25));
  fs.writeFileSync(path.join(root, 'src/large.ts'), code(250));
  const place = { project: root, worktree: root, cwd: root, home: root };
  const verdictOn = (action: Action, rules: readonly Rule[]) =>
    judge(effectsOf(action, place), rules, { place, created: new Set(), ours: { folders: [], settings: [] } });
  for (const [name, action] of Object.entries(ACTIONS)) {
    // An ordinary action breaks no rule. A ban on recursion is the one that has almost any code parsed.
    const broken = new Set((await verdictOn(action, RULES)).violations.map(({ rule }) => rule));
    const kept = RULES.filter((rule) => !broken.has(rule));
    const sets = [[], kept.filter(({ checks: [check] }) => check?.kind !== 'construct' || check.construct !== 'recursion'), kept];
    const times = sets.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, rules] of sets.entries()) {
        const start = performance.now();
        await verdictOn(action, rules);
        times[index]?.push(performance.now() - start);
      }
    }
    // The fastest tenth is the least disturbed by other work.
    const [none = 0, usual = 0, parsed = 0] = times.map((each) => each.sort((a, b) => a - b)[ROUNDS / 10]);
    console.log(`${name}: ${none.toFixed(2)} ms with no anchor, +${(usual - none).toFixed(2)} with ${sets[1]?.length}, +${(parsed - none).toFixed(2)} with recursion banned too`);
  }
}

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-gate-')));
void main(folder).finally(() => fs.rmSync(folder, { recursive: true }));
