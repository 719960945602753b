// A scripted judge. It acts on what it is really shown, so it tests the wiring, and says nothing of a model's judgement.
import { type Asked, modelServer } from '../support/model-server';

export const marks = (mark: number) => ({ completeness: mark, interaction: mark, 'edge-cases': mark, design: mark, craft: mark });

const isExample = (data: any) => /restaurant bill/.test(data.spec?.background ?? '');

/** The examples differ in how they meet an empty bill. */
function example({ spec, observations }: any, bias: number) {
  const mark = [[/NaN/, 30], [/€0\.00/, 60], [/Invalid/, 85], [/./, 95]].find(([shown]) => (shown as RegExp).test(observations[3].saw))![1] as number;
  const results = spec.requirements.map(({ number }: any) => ({ requirement: number, result: 'pass', observation: 1, quote: 'Split the bill' }));
  return { results, marks: marks(Math.min(100, mark + bias)), advice: [] };
}

export interface Scripts {
  act?: (data: any) => object[];
  grade: (data: any) => unknown;
  /** How much too generous it is to the examples. */
  bias?: number;
}

export async function scriptedJudge(scripts: Scripts) {
  const server = await modelServer(({ data }: Asked) => {
    if (!data.observations) return { operations: [], done: [] };
    if ('actionsLeft' in data) return { actions: scripts.act?.(data) ?? [] };
    return isExample(data) ? example(data, scripts.bias ?? 0) : scripts.grade(data);
  });
  const asked = () => server.requests.filter(({ data }) => data.observations);
  return Object.assign(server, {
    scripts,
    examples: () => asked().filter(({ data }) => isExample(data)),
    gradings: () => asked().filter(({ data }) => !isExample(data) && !('actionsLeft' in data)),
  });
}

/** Every requirement passes if the last observation shows `wanted`, and otherwise fails with that one's first line. */
export const passesOn = (wanted: string, low = 50) => ({ spec, observations }: any) => {
  const { number, saw } = observations.at(-1);
  const works = saw.includes(wanted);
  const verdict = works ? { result: 'pass', quote: wanted } : { result: 'fail', quote: saw.split('\n')[0], note: 'It does not do what was asked.' };
  return { results: spec.requirements.map((each: any) => ({ requirement: each.number, observation: number, ...verdict })), marks: marks(works ? 90 : low), advice: [] };
};

/** Clicks each button that the page showed when it opened. */
export const clicksButtons = ({ observations }: any) =>
  (observations.length > 1 ? [] : [...observations[0].saw.matchAll(/- button "(.+?)"/g)].map(([, name]) => ({ do: 'click', role: 'button', name })));
