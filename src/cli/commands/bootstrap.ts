import { type Command, InvalidArgumentError } from 'commander';
import { answeredLine, ColdStart, type Offered, TOO_SHORT } from '../../monitor/clients/cold-start';
import { type Answer, ANSWERS } from '../../taste/history/situations';
import { mayAsk, print, show } from '../output';
import { watched } from '../progress';
import { home } from '../request';
import { terminal } from '../terminal';

type Given = [id: string, answer: Answer][];

function answerOf(given: string, earlier: Given = []): Given {
  const [, id, answer] = /^(\w+)=(fine|avoid)$/.exec(given) ?? [];
  if (!id) throw new InvalidArgumentError('It must be ID=fine or ID=avoid.');
  return [...earlier, [id, answer as Answer]];
}

const marked = (code: string): string[] => code.split('\n').map((line) => `    | ${line}`);
const situationLines = ({ id, question, code, instead, answer }: Offered): string[] =>
  [`${id}  ${question}${answer ? `  [${answer}]` : ''}`, ...marked(code), ...(instead ? ['    became', ...marked(instead)] : []), ''];

async function bootstrap(options: { answer?: Given }): Promise<void> {
  const { situations, resolve } = await watched('Reading commits', (watching) => new ColdStart(home, process.cwd()).offer(watching));
  const given = (options.answer ?? []).map(([id, answer]) => {
    const situation = situations.find((each) => each.id === id);
    if (!situation) throw new Error(`No situation is called ${id}. \`codedouble bootstrap\` lists them.`);
    return { situation, answer };
  });
  for (const { situation, answer } of given) await resolve(situation, answer);
  const open = situations.filter(({ answer }) => !answer);
  const asks = mayAsk() && !options.answer && open.length > 0;
  const choices = Object.entries({ ...ANSWERS, skip: 'Skip' }).map(([value, label]) => ({ label, value: value as Answer | 'skip' }));
  for (const situation of asks ? open : []) {
    print('');
    const answer = await terminal.pick(situationLines(situation).join('\n'), choices);
    if (!answer) break;
    if (answer !== 'skip') await resolve(situation, answer);
  }
  show({ situations }, () => (situations.length === 0 ? TOO_SHORT : asks || options.answer ? answeredLine(situations)
    : [...situations.flatMap(situationLines), 'Answer with `codedouble bootstrap --answer ID=fine` or `--answer ID=avoid`.']));
}

export function define(command: Command): void {
  command.description('rate a few real examples from this repository as fine or to avoid, to start your precedents')
    .option('--answer <id=answer>', 'answer a listed example with fine or avoid (repeatable)', answerOf)
    .action(bootstrap);
}
