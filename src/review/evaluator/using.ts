// The judge uses an artifact as a user would, a few actions at a time.
import * as z from 'zod';
import { clip } from '../../platform/text';
import type { Spec } from '../../protocol';
import { Action, type Artifact } from './artifacts/artifact';
import { type Ask, numbered, type Observation, specData } from './grading';

const MAX_QUESTIONS = 10;
const MAX_ACTIONS = 30;
const AT_A_TIME = 6;
/** While it acts, the judge sees only the start of older observations, so that a round's cost stays near linear. */
const RECENT = 2;
const OLDER_LENGTH = 500;
const MAX_SCREENSHOTS = 3;

const USING = `You are an independent, exacting tester. Find out by using a piece of work whether it meets each requirement of its spec: operate every \
control that matters and see what happens, then try empty, wrong and extreme input. Use only made-up data. You get the observations so far. \
Give your next actions, ${AT_A_TIME} at most, or none when you have seen enough.`;
const Answer = z.object({ actions: z.array(Action) });

export interface Screenshot {
  did: string;
  image: string;
}

function described({ do: verb, method, path, role, name, text }: Action): string {
  const words = [verb === 'request' ? method : verb, path, role, ...[name, text].map((each) => each && JSON.stringify(clip(each, 200)))];
  return words.filter(Boolean).join(' ');
}

/** The first view, then the latest that the judge asked for, then the last. */
function chosen(all: readonly Screenshot[]): Screenshot[] {
  const asked = all.slice(1, -1).filter(({ did }) => did.startsWith('screenshot')).slice(2 - MAX_SCREENSHOTS);
  return [...all.slice(0, 1), ...asked, ...all.slice(1).slice(-1)];
}

export async function use(ask: Ask, spec: Spec, artifact: Artifact, onAction: (count: number) => void) {
  const observations: Observation[] = [];
  const screenshots: Screenshot[] = [];
  const keep = ({ did, text, screenshot }: Awaited<ReturnType<Artifact['open']>>): void => {
    onAction(observations.push({ did, saw: text }));
    if (screenshot) screenshots.push({ did, image: screenshot });
  };
  try {
    keep(await artifact.open());
    for (let asked = 0; artifact.use && asked < MAX_QUESTIONS && observations.length <= MAX_ACTIONS; asked++) {
      const actionsLeft = MAX_ACTIONS + 1 - observations.length;
      const soFar = observations.map(({ did, saw }, index) => ({ did, saw: index < observations.length - RECENT ? clip(saw, OLDER_LENGTH) : saw }));
      const data = { spec: specData(spec), observations: numbered(soFar), actionsLeft };
      const { actions } = await ask({ purpose: 'evaluate', instructions: `${USING}\n${artifact.use.guide}`, data, answer: Answer });
      if (actions.length === 0) break;
      for (const action of actions.slice(0, Math.min(AT_A_TIME, actionsLeft))) keep({ did: described(action), ...await artifact.use.act(action) });
    }
  } finally {
    await artifact.close?.();
  }
  return { observations, screenshots: chosen(screenshots) };
}
