import type { Command } from 'commander';
import { findingsUse, sentForFindings } from '../../models/choosing';
import { nameOf, onThisMachine } from '../../models/describe';
import { type ModelSettings, readModels } from '../../models/settings';
import { changeModels } from '../../monitor/setup/model-setup';
import { ModelRole, ModelUse, type SecondCheck } from '../../protocol';
import { show } from '../output';
import { here, home, request } from '../request';

const USES: Record<ModelUse, string> = {
  on: 'have a reported defect checked again, and tell the agent if it is unconfirmed',
  observe: 'check and log, and tell the agent nothing',
  off: 'check no findings',
};

function stateLine(settings: ModelSettings): string {
  const use = findingsUse(settings);
  const state = `The second check on findings is ${use === 'observe' ? 'observing' : use}.`;
  if (use === 'off') return `${state} To switch it on: codedouble findings on`;
  if (!settings.judge) return `${state} It does nothing until a judge is set: codedouble models judge`;
  if (settings.use === 'off') return `${state} It does nothing while models are off.`;
  return settings.use === 'observe' ? `${state} The agent is told nothing while models only observe.` : state;
}

function sentLines(settings: ModelSettings): string[] {
  if (findingsUse(settings) === 'off' || !settings.judge) return [];
  const lines = ModelRole.options.flatMap((role) => {
    const model = settings[role];
    return model
      ? `The ${role} model, ${nameOf(model)}, is ${onThisMachine(model) ? '' : 'NOT '}on this machine. It will be sent ${sentForFindings(role, settings)}.`
      : [];
  });
  return [...lines, 'Secrets are redacted first. No secret file is sent, nor any in a folder that is switched off.'];
}

const checkLines = ({ at, findings, second, why, noted }: SecondCheck): string[] => [
  '',
  `${new Date(at).toLocaleString()}${noted ? '  (noted for the agent)' : ''}`,
  ...findings.map(({ claim, status }) => `  ${status.padEnd(11)}  ${claim}${status === 'unchecked' ? `  [${why}]` : ''}`),
  ...second ? [`  The second pass (${second.role}) found${second.defects.length > 0 ? ':' : ' no defect.'}`] : [],
  ...second?.defects.map(({ file, problem }) => `    ${file && `${file}: `}${problem}`) ?? [],
];

export function define(command: Command): void {
  command.description('list or switch the second check, in which a model looks again at each defect that an agent reports')
    .action(async () => {
      const [settings, checks] = [readModels(home), await request('findings', here())];
      show({ use: findingsUse(settings), checks }, () =>
        [stateLine(settings), ...checks.length > 0 ? checks.flatMap(checkLines) : ['No finding has been checked here.']]);
    });
  for (const use of ModelUse.options) {
    command.command(use).description(USES[use]).action(async () => {
      await changeModels(home, { findings: use });
      const settings = readModels(home);
      show({ use }, () => [stateLine(settings), ...sentLines(settings)]);
    });
  }
}
