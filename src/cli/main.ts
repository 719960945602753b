#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../platform/bundle';
import { messageOf } from '../platform/files';
import { oneLine } from '../platform/text';
import { addCalibrateCommand } from './calibrate';
import { addCheckCommand } from './check';
import { addDoctorCommand } from './doctor';
import { addEvaluatorCommands } from './evaluator';
import { addExplainCommand } from './explain';
import { addFindingsCommands } from './findings';
import { addFormingCommands } from './forming';
import { addHistoryCommands } from './history';
import { addIntentCommands } from './intent';
import { addMcpCommand } from './mcp';
import { addModelsCommand } from './models';
import { printable } from './output';
import { addPortableCommands } from './portable';
import { addProfileCommands } from './profile';
import { addSetupCommands } from './setup';
import { addTasteCommands } from './taste';

const program = new Command('codedouble').version(VERSION).description('Remembers what you told your coding agent, and sends back a change that contradicts it.');
// Commander puts its "Did you mean" on a second line.
program.configureOutput({ outputError: (text, write) => write(`${printable(oneLine(text))}\n`) });
addSetupCommands(program);
addDoctorCommand(program);
addIntentCommands(program);
addCheckCommand(program);
addExplainCommand(program);
addModelsCommand(program);
addCalibrateCommand(program);
addTasteCommands(program);
addHistoryCommands(program);
addPortableCommands(program);
addProfileCommands(program);
addFormingCommands(program);
addFindingsCommands(program);
addEvaluatorCommands(program);
addMcpCommand(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`error: ${printable(oneLine(messageOf(error)))}`);
  process.exitCode ??= 1;
});
