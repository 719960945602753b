// Generated prompts and files.
import { createHash } from 'node:crypto';

export const RULE = "Don't use axios";
export const RULES = `${RULE}, and leave db/ alone. Never use \`any\`. `
  + 'No type assertions. No nested ternaries. No default exports. No print statements. No bare except.';
export const WITH_AXIOS = "import axios from 'axios';\n";

const SENTENCES = [
  'The checkout page shows the wrong total when a coupon is applied twice.', 'I think the rounding happens before the tax, but I am not sure.',
  'Can you find out where that is and fix it?', 'It only started after we moved the prices to the new table last week.',
  'Have a look at src/cart.ts first, and then at the code that builds the invoice.', 'The button should stay disabled while the request is running.',
];

type Unit = (n: number) => string;

export const repeated = (times: number, unit: Unit): string => Array.from({ length: times }, (_, n) => unit(n)).join('');
export const filled = (bytes: number, unit: Unit): string => repeated(Math.ceil(bytes / Buffer.byteLength(unit(0))), unit).slice(0, bytes);

export const prose: Unit = (n) => `${SENTENCES[n % SENTENCES.length]}${n % 4 === 3 ? '\n' : ' '}`;
export const tsFunction: Unit = (n) => `export function step${n}(value: number): number {\n  const next = value + ${n};\n  return next * 2;\n}\n\n`;
const pyMethod: Unit = (n) => `    def step${n}(self, value):\n        total = value + ${n}\n        total *= 2\n        return total\n\n`;

export const PASTES = {
  'log': (n) => `2026-03-01 12:00:00 ERROR request ${n} failed: do not retry\n`,
  'code': tsFunction,
  'prose': prose,
  'JSON on one line': (n) => `{"id":${n},"name":"never mind"},`,
  'base64': (n) => createHash('sha384').update(String(n)).digest('base64'),
  'Chinese': () => '结账页面的总价不对，请看一下原因。\n',
  'short lines': () => 'a\n',
} satisfies Record<string, Unit>;

export const PROJECT = {
  'package.json': '{ "name": "shop", "scripts": { "test": "vitest run" } }\n',
  'AGENTS.md': '- Never use lodash.\n- No console.log.\n',
  'db/schema.sql': 'create table orders (id integer);\n',
  'src/cart.ts': repeated(30, tsFunction),
  'src/long.ts': repeated(1000, tsFunction),
  'src/long.py': `class Cart:\n${repeated(1000, pyMethod)}`,
};
