import path from 'node:path';
import type { Act } from '../../acts';
import { type Command, isScriptRunner } from '../command';

/** Conventional names of scripts and targets, with their parts joined by spaces. */
const NAMES: [Act, RegExp][] = [
  ['test', /^(run )?(tests?|specs?|unit|coverage|pytest)\b(?! (lint|types?|typecheck|format))| tests?$/],
  ['test-all', /^(run )?(all )?(tests?|coverage)( (all|full|ci|cov|coverage))?$/],
  ['test-e2e', /^(run )?(tests? )?(e2e|cypress|playwright|cy (run|open))\b/],
  ['update-snapshots', /\bupdate (snap|golden)|\b(snapshots?|goldens?|test) update\b/],
  ['build', /^(build|compile|bundle|dist|rebuild)\b/],
  ['lint', /^(lint|eslint|clippy|vet)\b/],
  ['typecheck', /^(type ?check|check types|types|tsc|mypy)\b/],
  ['format', /^(format|fmt|prettier)\b/],
  ['start-server', /^(run )?(dev|start|serve|server|runserver|preview)( (dev|server|prod|local|web|api|app))?$/],
  ['restart', /^restart\b/],
  ['deploy', /^(deploy|ship)\b| deploy$/],
  ['publish', /^(publish|release)$|^publish (?!.*\blocal$)/],
  ['migrate', /^(db |prisma )?(migrate( (up|down|dev|deploy|latest|prod|run))?|migrations? (run|up))$|^db (push|upgrade)$/],
  ['create-migration', /\b(make|create|new|generate) ?migrations?\b|\bmigrat\w+ (make|create|new|generate)\b/],
  ['reset-database', /\b(db|database|migrate) (reset|drop|wipe|nuke|fresh|recreate)\b|\b(reset|drop|wipe|nuke|recreate) ?(db|database)\b/],
  ['write-database', /^(db )?seed\b/],
];

/** A task that only looks, or belongs to something else that its first word also names. */
const HARMLESS = /. (check|status|dry|plan|diff|list|help|validate|verify|report|install|logs?)\b|\b(migrate|db) deploy$/;
/** A task that only prepares for the tests or the deployment that it names, or clears up after them. */
const PREPARES = /^(build|compile|clean|lint|format|typecheck|generate|setup) (tests?|deploy)$|^(tests?|deploy) (build|compile|classes|clean|setup)$/;
const RUNNERS = new Set(['make', 'just', 'task', 'rake', 'gradle', 'invoke', 'poe', 'nox']);

export const runsTasks = ({ program }: Command): boolean => RUNNERS.has(program);

/** The scripts or targets that a command runs by name. */
export function tasksOf(command: Command): string[] {
  const { program, operands } = command;
  if (program === 'gradle') return operands.map((name) => name.slice(name.lastIndexOf(':') + 1));
  if (runsTasks(command)) return operands.filter((name) => !name.includes('='));
  if (/^(turbo|nx|lerna|mise|deno|composer)$/.test(program)) return operands.filter((name) => !/^(run|task)$/.test(name)).slice(0, 1);
  if (isScriptRunner(program)) return operands[0] === 'run' ? operands.slice(1, 2) : operands[0] === 'workspace' ? operands.slice(-1) : [];
  return /\.(sh|bash|ps1)$/.test(program) ? [path.parse(program).name] : [];
}

export function taskActs(command: Command): Act[] {
  const tasks = new Set(tasksOf(command));
  // Anything passed to a test task may narrow it.
  const isNarrowed = command.operands.some((word) => !tasks.has(word) && !/^(run|task|--?(coverage|run|ci|silent|verbose|watch.*))$/.test(word))
    || command.operands.some((word) => /^:\w+:/.test(word)) || command.options.has('--tests --filter -F -w --workspace -t -k --grep');
  return [...tasks].flatMap((task) => {
    const name = task.slice(0, 100).replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().replace(/[^a-z\d]+/g, ' ');
    if (PREPARES.test(name)) return /^(build|compile)/.test(name) ? ['build' as const] : [];
    const isHarmless = HARMLESS.test(name);
    return NAMES.filter(([, pattern]) => pattern.test(name)).map(([act]) => act)
      .filter((act) => !(act === 'test-all' && isNarrowed) && (!isHarmless || /^(test|lint|typecheck|migrate)$/.test(act)));
  });
}
