import path from 'node:path';
import { shellQuote } from '../../../platform/text';
import type { RunEffect } from '../../effect';
import { runsTasks, tasksOf } from '../acts/tasks';
import { runInline } from '../inline/evaluate';
import { Options } from '../options';
import type { Call, Program, Shell } from '../shell/shell';
import { isKnown, type Text } from '../unknown';
import { FORMATTERS } from './fixers';
import { editManifest, packageOf, workspaceOf } from './manifest';
import { lineFilter } from './sed';

/** A script on disk is not read. One that this same command wrote is as good as inline. */
function writtenScript(name: Text, shell: Shell): Text {
  const file = shell.resolve(name);
  return file && shell.disk.written(file);
}

function bash({ args, run, shell, stdin }: Call): Text {
  const options = new Options(args, '-o -O', true);
  const [first, ...rest] = options.operands;
  const child = shell.fork();
  child.positional = options.has('-c') ? rest.slice(1) : rest;
  if (options.has('-c')) return child.follow(first, stdin);
  if (first === undefined) return child.follow(stdin);
  run.wraps = true;
  return child.start([first.includes('/') ? first : `./${first}`, ...rest], stdin);
}


const MAX_STEPS = 10;
const onlyChecks = ({ acts, program, wraps }: RunEffect): boolean => (wraps ?? FORMATTERS.has(program)) && !acts.includes('format');

/** Runs a script of package.json. With pnpm, yarn and bun, a name that is no script is a program. */
function packageScript(call: Call): Text {
  const { args, operands: [verb, name], program, run } = call;
  if (verb !== 'run' || name === undefined) return undefined;
  const shell = workspaceOf(call);
  const manifest = packageOf(shell);
  const scripts = Object(manifest?.fields.scripts) as Record<string, unknown>;
  const script = Object.hasOwn(scripts, name) ? scripts[name] : undefined;
  const after = args.slice(args.includes(name) ? args.indexOf(name) + 1 : args.length);
  const passed = program === 'npm' ? call.operands.slice(2) : after.filter((arg) => arg !== '--');
  if (!manifest || typeof script !== 'string') {
    run.opaque = run.acts.length === 0;
    // These would be taken for the shell's own commands.
    return program === 'npm' || /^(test|build|serve|install)$/.test(name) ? undefined : shell.fork({ via: program }).start([name, ...passed]);
  }
  const key = `${manifest.file} ${name}`;
  if (shell.scope.scripts.includes(key)) return undefined;
  const inner = shell.fork({ cwd: path.dirname(manifest.file), scripts: [...shell.scope.scripts, key] });
  const first = shell.effects.length;
  const output = shell.disk.generate(() => inner.follow([script, ...passed.map(shellQuote)].join(' ')));
  // What a script does outweighs its name: a `format` may only check.
  const steps = shell.effects.slice(first, first + MAX_STEPS + 1).filter((effect) => effect.kind === 'run');
  if (steps.length > 0 && steps.length <= MAX_STEPS && steps.every(onlyChecks)) run.acts = run.acts.filter((act) => act !== 'format');
  return output;
}

/** An interpreter, with the flags that give it code. */
const interpreter = (flags: string, valued = ''): Program => (call) => {
  const { args, program, run, shell, stdin } = call;
  const filtered = /^(perl|ruby)$/.test(program) ? lineFilter(call) : undefined;
  if (filtered) return filtered.output;
  const options = new Options(args, `${flags} ${valued}`, true);
  const [script = '-'] = options.operands;
  const code = options.has(flags) ? options.values(flags).join('\n') : script === '-' ? stdin : writtenScript(script, shell);
  if (code === undefined) run.opaque = /test|check|verify|lint|\bci\b/.test(path.basename(script));
  else runInline((run.code = code), program, options.has(flags) ? ['-c', ...options.operands] : options.operands, shell);
  return undefined;
};

/** Programs that run other code. */
export const SCRIPTS: Record<string, Program> = {
  'bash sh zsh dash': bash,
  eval: ({ args, shell, stdin }) => shell.follow(args.join(' '), stdin),
  'powershell pwsh': ({ args, shell }) => {
    const start = args.findIndex((arg) => /^-c(ommand)?$/i.test(arg));
    return shell.fork().follow(start < 0 ? args.find((arg) => /^[^-].* /.test(arg)) : args.slice(start + 1).join(' '), undefined, true);
  },
  cmd: ({ args, shell }) => (/^\/+c$/i.test(args[0] ?? '') ? shell.fork().follow(args.slice(1).join(' '), undefined, true) : undefined),
  concurrently: ({ args, shell }) => {
    for (const command of new Options(args, '-n --names -c').operands) shell.fork().follow(command.replace(/^npm:/, 'npm run '));
  },
  'npm pnpm yarn bun': (call) => {
    editManifest(call);
    return call.program === 'bun' && call.options.has('-e --eval') ? interpreter('-e --eval')(call) : packageScript(call);
  },
  python: interpreter('-c', '-W -X'),
  'node tsx ts-node': interpreter('-e --eval -p --print', '-r --require --import --input-type'),
  'ruby perl': interpreter('-e -E', '-r -I -M'),
  php: interpreter('-r'),
};

/** A script or task that is not in the tables may do anything. */
export function runUnlisted(call: Call, word: string): Text {
  const { args, run, shell, stdin } = call;
  const source = word.includes('/') ? writtenScript(word, shell) : undefined;
  if (source !== undefined && /^#!.*\b(ba|z)?sh\b|^(?!#!)/.test(source)) {
    const child = shell.fork();
    child.positional = args;
    return child.follow(source, stdin);
  }
  if (!isKnown(word) || word.includes('/') || runsTasks(call) || tasksOf(call).length > 0) run.opaque = run.acts.length === 0;
  return undefined;
}
