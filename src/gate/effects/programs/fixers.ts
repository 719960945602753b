import path from 'node:path';
import { relativePath } from '../../../platform/system';
import { byName, Options } from '../options';
import type { Call, Program } from '../shell/shell';
import { choicesOf, fitsIgnore } from '../wildcard';

interface Fixer {
  /** The extensions of the files that it takes from a folder. */
  types: string;
  /** The flags that make it write. Without this, it writes unless told to check. */
  writes?: string;
  /** The flags that keep it from writing all the same. */
  unless?: string;
  valued?: string;
  /** Its own ignore file. */
  ignores?: string;
  /** With no operand it works on the whole folder, not on its input. */
  everywhere?: boolean;
}

const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts';
const PYTHON = { types: 'py pyi', valued: '-l --line-length -t --target-version --profile --select --ignore --extend-select' };

/** By program and subcommand, joined with a colon. */
const FIXERS = byName<Fixer>({
  prettier: {
    types: `${SCRIPTS} vue json css scss less html md mdx yml yaml graphql`, writes: '-w --write', valued: '--parser --plugin --log-level',
    ignores: '.prettierignore',
  },
  'eslint oxlint standard': {
    types: `${SCRIPTS} vue`, writes: '--fix', valued: '--ext --rule -f --format --max-warnings', ignores: '.eslintignore', everywhere: true,
  },
  'biome:format biome:check biome:lint': { types: `${SCRIPTS} json jsonc css`, writes: '--write --fix --apply --apply-unsafe', everywhere: true },
  'deno:fmt dprint:fmt': { types: `${SCRIPTS} json md`, everywhere: true },
  stylelint: { types: 'css scss less', writes: '--fix', ignores: '.stylelintignore' },
  'markdownlint markdownlint-cli2': { types: 'md', writes: '--fix -f', ignores: '.markdownlintignore' },
  'black isort pyupgrade': PYTHON,
  'ruff:format': { ...PYTHON, everywhere: true },
  'ruff:check ruff': { ...PYTHON, writes: '--fix --fix-only', unless: '--diff --no-fix', everywhere: true },
  'autopep8 yapf autoflake': { ...PYTHON, writes: '-i --in-place' },
  'gofmt goimports gofumpt': { types: 'go', writes: '-w', valued: '-r -local' },
  'go:fmt go:fix': { types: 'go', everywhere: true },
  'golangci-lint:run': { types: 'go', writes: '--fix', everywhere: true },
  rustfmt: { types: 'rs', valued: '--edition' },
  'cargo:fmt cargo:fix': { types: 'rs', everywhere: true },
  'cargo:clippy': { types: 'rs', writes: '--fix', everywhere: true },
  'rubocop standardrb': {
    types: 'rb rake', writes: '-a -A -x --autocorrect --autocorrect-all --auto-correct --fix', valued: '--only --except', everywhere: true,
  },
  'clang-format': { types: 'c h cc cpp hpp', writes: '-i', valued: '-style --style' },
  shfmt: { types: 'sh', writes: '-w', valued: '-i' },
  'terraform:fmt tofu:fmt': { types: 'tf tfvars', everywhere: true },
  'dotnet:format': { types: 'cs', everywhere: true },
  'dart:format': { types: 'dart' },
  'mix:format': { types: 'ex exs', everywhere: true },
  'php-cs-fixer:fix phpcbf pint': { types: 'php', everywhere: true },
  ktlint: { types: 'kt kts', writes: '-F --format', everywhere: true },
  swiftformat: { types: 'swift' },
  'sqlfluff:fix sqlfluff:format': { types: 'sql', valued: '--dialect' },
  codespell: { types: `${SCRIPTS} py go rs md txt rst`, writes: '-w --write-changes', everywhere: true },
});

const CHECKS = '--check -check --check-only --diff --verify-no-changes --check-formatted --lint --test --stdin --stdin-filepath --stdin-filename';
const EXCLUDES = '--exclude --extend-exclude --force-exclude --ignore-pattern --skip';

function fix({ args, operands, program, shell }: Call): void {
  const hasSubcommand = FIXERS.has(`${program}:${operands[0]}`);
  const fixer = FIXERS.get(hasSubcommand ? `${program}:${operands[0]}` : program);
  if (!fixer) return;
  const options = new Options(args.filter((arg) => arg !== '--'), `${fixer.valued ?? ''} ${EXCLUDES} --config --ignore-path ${program === 'prettier' ? '' : '-c'}`);
  // One package of a workspace, or a list of files to ignore that was not read, leaves it open which files are meant.
  if ((fixer.writes ? !options.has(fixer.writes) : options.has(CHECKS)) || options.has(`-p --package --ignore-path --include ${fixer.unless ?? ''}`)) return;
  const { disk } = shell;
  const given = options.operands.slice(hasSubcommand ? 1 : 0);
  const negated = given.filter((name) => name.startsWith('!')).map((name) => name.slice(1));
  const excluded = [...options.values(EXCLUDES).flatMap((list) => list.split(/[,|]/)), ...negated];
  const isExcluded = (file: string): boolean => excluded.some((line) => fitsIgnore(relativePath(shell.scope.cwd ?? '', file), line))
    || (fixer.ignores !== undefined && disk.repository.isIgnored(file, fixer.ignores));
  const skips = (file: string, isFolder: boolean): boolean => (!isFolder && !fixer.types.split(' ').includes(path.extname(file).slice(1)))
    || (program === 'go' && path.basename(file) === 'vendor') || isExcluded(file) || disk.repository.isIgnored(file);
  const names = (given.length === 0 && fixer.everywhere ? ['.'] : given).flatMap(choicesOf)
    .flatMap((name) => shell.matching(name.replace(/\.\.\.$/, '')));
  const files = [...new Set(shell.resolveAll(names))].filter((start) => !isExcluded(start)).flatMap((start) => disk.filesAt(start, skips));
  disk.generate(() => files.forEach((file) => disk.write(file, undefined)));
}

/** Formatters, and linters that fix. */
export const FORMATTERS = new Map<string, Program>([...FIXERS.keys()].map((key) => [key.replace(/:.*/, ''), fix]));
