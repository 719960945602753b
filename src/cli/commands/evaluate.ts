import { setTimeout } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { screenshotFolder } from '../../monitor/faculties/evaluator/screenshots';
import type { EvaluatorView, Request, Target } from '../../protocol';
import { resultLine } from '../../review/evaluator/feedback';
import { DEFAULT_RUBRIC, weightsIn } from '../../review/evaluator/rubric';
import { calibrationLine, loopLine, marksLine, passes, specLine, verdictOf } from '../../wording/evaluator';
import { wholeNumberUpTo } from '../arguments';
import { examples, print, show, showDone } from '../output';
import { watched } from '../progress';
import { here, home, request } from '../request';

/** With the last wait it ends within 100 seconds. Agents give a command about two minutes. */
const WAIT_MS = 78_000;
const REDRAW_MS = 250;
const STARTING = ['api', 'command', 'text', 'spec', 'rubric', 'timeout', 'loop', 'recalibrate'];
const ALONE = {
  wait: 'for an agent in a loop: wait for the round, and print its feedback',
  show: 'show the latest evaluation',
  stop: 'stop the round and the loop',
  erase: 'erase the evaluation and its screenshots',
};

type Options = Partial<Record<'api' | 'command' | 'text' | 'spec' | 'rubric', string> & Record<keyof typeof ALONE | 'loop' | 'recalibrate', boolean>>
  & { timeout?: number };

function linesOf(view: EvaluatorView | null): string[] {
  if (!view) return ['Nothing has been evaluated here.'];
  const last = view.rounds.at(-1);
  return [
    `${view.target.value}: ${specLine(view)}.`, calibrationLine(view),
    ...view.rounds.map((round, index) => `Round ${index + 1}: ${verdictOf(round)}.`),
    ...(last ? [
      ...last.results.map(resultLine), ...last.advice.map((each) => `Suggested: ${each}`), `Marks: ${marksLine(last, view.rubric)}.`,
      ...last.screenshots.map(({ file }) => `Screenshot: ${screenshotFolder(home, file)}`),
    ] : []),
    loopLine(view), view.doing && `${view.doing}…`, view.problem,
  ].filter((line) => line !== undefined);
}

async function waitForFeedback(): Promise<void> {
  const deadline = Date.now() + WAIT_MS;
  let feedback;
  do feedback = await request('feedback', here());
  while (feedback.running && Date.now() < deadline);
  show(feedback, ({ text }) => text);
}

/** The round runs in the monitor, so Ctrl-C has to be passed on. */
function run(step: Request<'evaluatorStep'>['step']): Promise<EvaluatorView | null> {
  return watched('Starting', async ({ report, signal }) => {
    const { done } = await request('evaluatorStep', { ...here(), step });
    report('');
    print([done]);
    try {
      for (;; await setTimeout(REDRAW_MS, undefined, { signal })) {
        const view = await request('evaluation', here(), signal);
        if (!view?.doing) return view;
        report(`${view.doing}…`);
      }
    } finally {
      if (signal.aborted) await request('evaluatorStep', { ...here(), step: { op: 'stop' } });
    }
  }, ['SIGINT']);
}

async function start(url: string | undefined, options: Options): Promise<void> {
  const { api, command, text, spec, rubric, timeout: seconds, loop, recalibrate } = options;
  const targets = Object.entries({ page: url, api, command, text }).filter(([, value]) => value !== undefined).map(([kind, value]) => ({ kind, value }) as Target);
  if (targets.length > 1) throw new Error('Name one thing to evaluate.');
  const weights = rubric === undefined ? undefined : weightsIn(rubric);
  const view = await run({ op: 'start', target: targets[0], spec, weights, seconds, loop, recalibrate });
  if (view?.problem) throw new Error(view.problem);
  const [last, looping] = [view?.rounds.at(-1), view?.loop && !view.loop.ended];
  if (!last && !looping) throw new Error('The evaluation was stopped before it had a score.');
  show(view, linesOf);
  if (!looping && last && !passes(last)) process.exitCode = 1;
}

export function define(evaluate: Command): void {
  evaluate.description('have the judge model use the work as a user would, and score it against your spec; exit 1 unless it passes')
    .argument('[url]', 'a web page; with no target, the last one is evaluated again')
    .option('--api <url>', 'an HTTP API')
    .option('--command <line>', 'a command, which is run just as given')
    .option('--text <file>', 'a text')
    .option('--spec <file>', "requirements, in place of the session's goal, success signals and constraints")
    .option('--rubric <weights>', `weights to change, of ${Object.keys(DEFAULT_RUBRIC).join(', ')}, as in "craft=20,design=5"`)
    .option('--timeout <seconds>', "a command's time limit", wholeNumberUpTo(300))
    .option('--loop', "send feedback through the end of the agent's turn until the work passes")
    .option('--recalibrate', 'calibrate the judge again first')
    .addHelpText('after', examples('codedouble evaluate http://localhost:3000', "codedouble evaluate --command './report --help' --spec SPEC.md"));
  for (const [name, description] of Object.entries(ALONE)) {
    evaluate.addOption(new Option(`--${name}`, description).conflicts([...STARTING, ...Object.keys(ALONE).filter((other) => other !== name)]));
  }
  evaluate.action(async (url: string | undefined, options: Options) => {
    const alone = (Object.keys(ALONE) as (keyof typeof ALONE)[]).find((name) => options[name]);
    if (!alone) return start(url, options);
    if (url !== undefined) throw new Error(`--${alone} takes no URL.`);
    if (alone === 'wait') return waitForFeedback();
    if (alone === 'show') return show(await request('evaluation', here()), linesOf);
    showDone(await request('evaluatorStep', { ...here(), step: { op: alone } }));
  });
}
