// What all commands have in common: help, `--json`, and usage errors of one line.
import { Command } from 'commander';
import { VERSION } from '../platform/bundle';
import { CATALOG } from './catalog';
import { complain, useJson } from './output';

/** Its output is the protocol's. */
const WITHOUT_JSON = 'mcp';

const pathOf = (command: Command): string => [command.parent && pathOf(command.parent), command.name()].filter(Boolean).join(' ');

function explainErrors(command: Command): void {
  command.configureOutput({ outputError: (text) => complain(`${text.trim().replace(/^error: |\.$/g, '')}. See \`${pathOf(command)} --help\`.`) });
}

function complete(command: Command): void {
  explainErrors(command);
  if (command.name() !== WITHOUT_JSON) command.option('--json', 'print JSON');
  if (command.commands.length === 0) return;
  command.commands.forEach(complete);
  // Commander would take a mistyped subcommand for one argument too many.
  command.allowExcessArguments().hook('preAction', (_, chosen) => {
    const names = command.commands.map((each) => each.name()).join(', ');
    if (chosen === command && command.args.length > 0) command.error(`unknown command '${command.args[0]}'. It has: ${names}`);
  });
}

/** Of the commands that it lists, only the one that `words` name is defined. */
export async function programFor(words: readonly string[]): Promise<Command> {
  const program = new Command('codedouble').version(VERSION, '-V, --version', 'print the version').enablePositionalOptions()
    .description('Remembers what you told your coding agent, and sends back a change that contradicts it.')
    .helpOption('-h, --help', 'print this help').helpCommand(false)
    .addHelpText('after', '\nStart with `codedouble connect`. Each command has --help, and all but mcp have --json.')
    .hook('preAction', (_, chosen) => useJson(chosen.optsWithGlobals().json === true));
  explainErrors(program);
  const named = words.find((word) => !word.startsWith('-'));
  for (const [heading, entries] of Object.entries(CATALOG)) {
    for (const [name, [summary, load]] of Object.entries(entries)) {
      const command = program.command(name).helpGroup(heading).summary(summary).description(summary);
      if (name !== named) continue;
      (await load()).define(command);
      complete(command);
    }
  }
  // Otherwise a mistyped command with --help would succeed.
  return named && !program.commands.some((command) => command.name() === named) ? program.helpOption(false) : program;
}
