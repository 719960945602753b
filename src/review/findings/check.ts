// A second check, from the end of a turn to both verdicts. Each step that comes to nothing spares the rest.
import path from 'node:path';
import type { ModelRole, Question } from '../../models/model';
import { slashed } from '../../platform/system';
import { oneLine } from '../../platform/text';
import type { SecondCheck } from '../../protocol';
import { redactAndClip } from '../../store/redact';
import { askedOf, comparisonOf, type Reported, reportOf, reviewOf } from './questions';
import type { Sources } from './sources';

const MAX_FINDINGS = 5;
const MAX_DEFECTS = 10;
const NO_MATERIAL = 'the material could not be had';
const NO_ANSWER = 'no model answered';

export type Verdicts = Pick<SecondCheck, 'findings' | 'second' | 'why'>;

export interface Turn {
  /** The user's own words, without what they pasted. */
  typed: string;
  answer: string;
  sources: Sources;
}

interface Askers {
  /** Who decides whether a check was asked for. No other is tried, so that a plain turn never leaves a local model. */
  screener: ModelRole;
  ask: <T>(role: ModelRole, question: Question<T>) => Promise<T | undefined>;
}

/** A model's words reach the agent and the terminal, so they are one short line. */
const tidy = (text: string): string => redactAndClip(oneLine(text.slice(0, 2000)), 300);

async function eitherModel<T>({ ask }: Askers, question: Question<T>): Promise<{ role: ModelRole; answer: T } | undefined> {
  for (const role of ['judge', 'local'] as const) {
    const answer = await ask(role, question);
    if (answer) return { role, answer };
  }
  return undefined;
}

/** A model cannot have a file sent that neither the agent nor the user named. */
function filesFor({ answer, sources }: Turn, defect: Reported): string[] | undefined {
  if (defect.in === 'elsewhere' || (defect.in === 'files' && defect.files.length === 0)) return undefined;
  const files = defect.files.map((name) => sources.find(name))
    .map((file) => (file && [answer, sources.request].some((text) => text.includes(path.posix.basename(slashed(file)))) ? file : undefined));
  return files.every((file) => file !== undefined) ? files : undefined;
}

/** The findings whose material can be had, most serious first while there is room. */
async function gather(turn: Turn, reported: readonly Reported[]) {
  const { sources, typed } = turn;
  const checkable: Reported[] = [];
  let wanted = await sources.namedIn(typed);
  let material = sources.material(wanted);
  for (const defect of material ? reported : []) {
    const files = filesFor(turn, defect);
    const wider = files && sources.material([...wanted, ...files]);
    if (!wider) continue;
    checkable.push(defect);
    [wanted, material] = [[...wanted, ...files], wider];
  }
  return { checkable, material };
}

/** `undefined` unless the user asked for a check and the agent reported a defect. */
export async function secondCheck(turn: Turn, askers: Askers): Promise<Verdicts | undefined> {
  const { typed, answer, sources } = turn;
  if (!(await askers.ask(askers.screener, askedOf(typed)))?.asked || await sources.isPrivate(`${sources.request}\n${answer}`)) return undefined;
  const reported = (await eitherModel(askers, reportOf(typed, answer)))?.answer.defects.slice(0, MAX_FINDINGS) ?? [];
  if (reported.length === 0) return undefined;
  const unchecked = reported.map(({ claim }) => ({ claim: tidy(claim), status: 'unchecked' as const }));

  const { checkable, material } = await gather(turn, reported);
  if (!material || checkable.length === 0) return { findings: unchecked, why: NO_MATERIAL };
  const pass = await eitherModel(askers, reviewOf(material));
  if (!pass) return { findings: unchecked, why: NO_ANSWER };
  const { role, answer: review } = pass;
  const defects = review.defects.slice(0, MAX_DEFECTS).map(({ file, line, problem }) => ({ file: tidy(file), line: tidy(line), problem: tidy(problem) }));
  const second = { role, defects };

  const claims = checkable.map(({ claim }) => claim);
  const compared = defects.length === 0 ? [] : (await eitherModel(askers, comparisonOf(claims, review)))?.answer.findings;
  if (!compared) return { findings: unchecked, second, why: NO_ANSWER };
  const findings = reported.map((defect): Verdicts['findings'][number] => {
    const number = checkable.indexOf(defect) + 1;
    const confirmed = number > 0 && compared.some((each) => each.finding === number && each.confirmed);
    // A pass that lacked something can confirm, and cannot cast doubt.
    return { claim: tidy(defect.claim), status: confirmed ? 'confirmed' : number > 0 && review.enough ? 'unconfirmed' : 'unchecked' };
  });
  return { findings, second, why: findings.some(({ status }) => status === 'unchecked') ? NO_MATERIAL : undefined };
}

/** One note, however many findings it names. */
export function noteOn({ findings }: Verdicts): string | undefined {
  const doubted = findings.filter(({ status }) => status === 'unconfirmed');
  if (doubted.length === 0) return undefined;
  return [
    'CodeDouble: an independent check saw the request and the material, but not your answer. It did not find what you reported here, which is unconfirmed:',
    ...doubted.map(({ claim }) => `- ${JSON.stringify(claim)}`),
    'You may still be right. Verify it before you build on it, and tell the user that it is unconfirmed or what you then found.',
  ].join('\n');
}
