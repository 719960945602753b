import { isScriptRunner } from '../command';
import { byName, Options } from '../options';
import type { Call, Shell } from '../shell/shell';

interface Wrapper {
  valued?: string;
  /** Operands that come before the command, such as a duration or a container. */
  skip?: number;
  /** Flags that name the folder to run in. */
  folder?: string;
  /** Flags with which no command is started. */
  unless?: string;
  /** It supplies the environment, so the command is not run "directly". */
  supplies?: boolean;
  remote?: boolean;
}

const NODE: Wrapper = { valued: '-p --package -w --workspace --filter -F --prefix -C --dir --cwd', folder: '--prefix -C --dir --cwd', supplies: true };
const CONTAINER: Wrapper = {
  valued: '-e --env -u --user -w --workdir -v --volume -p --publish --name --network --env-file '
    + '--entrypoint --platform --mount -f --file --profile -n -c',
  skip: 1, supplies: true, remote: true,
};

/** By program and subcommands, joined with colons. */
const WRAPPERS = byName<Wrapper>({
  'nohup exec builtin time setsid caffeinate unbuffer cross-env shx winpty busybox corepack xvfb-run nyc c8': {},
  command: { unless: '-v -V' },
  'sudo doas': { valued: '-u --user -g -p -D', unless: '-l' },
  env: { valued: '-u --unset -C --chdir', folder: '-C --chdir' },
  'timeout gtimeout flock': { valued: '-s --signal -k --kill-after -w', skip: 1 },
  'nice ionice stdbuf watch': { valued: '-n -c -o -e' },
  'dotenv dotenvx:run env-cmd doppler:run op:run': { valued: '-e -f -c -v' },
  'npx bunx pnpx npm:exec pnpm:exec pnpm:dlx yarn:exec yarn:dlx bun:x': NODE,
  'uv:run uvx uv:tool:run poetry:run pipenv:run pdm:run hatch:run rye:run pipx:run pixi:run': {
    valued: '--with -p --python --project --directory --package --group --extra --env-file --from -C --spec', folder: '--directory', supplies: true,
  },
  'conda:run mamba:run micromamba:run': { valued: '-n --name -p --prefix', supplies: true },
  'bundle:exec composer:exec asdf:exec rbenv:exec pyenv:exec spring': { supplies: true },
  'coverage:run': { valued: '--source --rcfile --omit', supplies: true },
  'docker:exec docker:run docker:compose:exec docker:compose:run podman:exec podman:run kubectl:exec': CONTAINER,
  ssh: { valued: '-i -p -o -l -F -J -L -R', skip: 1, supplies: true, remote: true },
});

/** Interpreters whose script is a tool in its own right: `python manage.py`, `php artisan`, `node node_modules/.bin/jest`. */
const TOOL_SCRIPT = /(^|\/)(manage\.py|setup\.py|artisan|bin\/\w+|\.bin\/[\w-]+)$/;

/** The command that a call merely starts, and the shell that it starts it in. */
export function wrapped({ args, operands, program, run, shell }: Call): { words: string[]; shell: Shell } | undefined {
  if (/^(python|php|ruby|node)$/.test(program)) {
    const options = new Options(args, '-W -X', true);
    const isTool = (program === 'python' && options.has('-m')) || (!options.has('-c -e -p -r') && TOOL_SCRIPT.test(options.operands[0] ?? ''));
    return isTool && options.operands.length > 0 ? { words: options.operands, shell } : undefined;
  }
  const depth = [2, 1, 0].find((length) => operands.length >= length && WRAPPERS.has([program, ...operands.slice(0, length)].join(':')));
  const wrapper = WRAPPERS.get([program, ...operands.slice(0, depth)].join(':'));
  if (depth === undefined || !wrapper) return undefined;
  let [words, inner] = [args, shell];
  // Each subcommand, and each operand to skip, may be followed by more of the wrapper's own flags.
  for (let left = depth - (run.program.endsWith('-compose') ? 1 : 0) + (wrapper.skip ?? 0); left >= 0; left--) {
    const options = new Options(words, wrapper.valued, true);
    if (options.has(wrapper.unless ?? '')) return undefined;
    inner = inner.within(options.value(wrapper.folder ?? ''));
    words = options.operands.slice(left > 0 ? 1 : 0);
  }
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  if (start < 0) return undefined;
  const [name = '', ...rest] = words.slice(start);
  if (wrapper.supplies) inner = inner.fork({ via: program, ...(wrapper.remote && { remote: true }) });
  if (/^(ssh|watch)$/.test(program)) return { words: ['sh', '-c', [name, ...rest].join(' ')], shell: inner };
  // A package that is fetched to be run may carry a version.
  return { words: [wrapper === NODE || isScriptRunner(program) || program === 'uvx' ? name.replace(/(?<=.)@.*/s, '') : name, ...rest], shell: inner };
}
