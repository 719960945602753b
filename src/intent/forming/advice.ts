// When an open unknown is worth the user's attention, and the cheapest way to ask for it.
import { clip, oneLine } from '../../platform/text';
import { type Anchor, isProposal } from '../anchor';
import { shared } from '../mentions';
import { says } from '../reader/sayings';
import { subjectsOf } from './records';
import { Wording } from './wording';

export const ADVICE = 'CodeDouble, advice that blocks nothing and is given once.';

const WAYS = {
  question: 'ask one question',
  comparisons: 'compare two or three options in a few lines each',
  sample: 'show one cheap sample',
};

/** Why a request is costly to redo, as far as its words tell. */
export function costOfWords(request: Wording): string | undefined {
  if (request.has('slight')) return undefined;
  if (request.has('sweeping')) return 'it reaches far';
  return request.has('builds') && request.has('foundation') ? 'other work will be built on it' : undefined;
}

/** `together`: the user said both in one breath, so only a detail is beside the point. */
export function touches(unknown: Anchor, work: Wording, together = false): boolean {
  const [doubt, subjects] = [Wording.of(unknown.quote), subjectsOf(unknown)];
  if (doubt.fields.some((field) => work.has(field))) return true;
  if (says(unknown.quote, 'detail')) return false;
  return together || shared(subjects, work.subjects) >= Math.min(2, Math.ceil(subjects.length / 3));
}

/** Named options need only a question. Looks are easier to judge than to describe. */
function cheapest({ quote }: Anchor): keyof typeof WAYS {
  const doubt = Wording.of(quote);
  return doubt.has('or') ? 'question' : doubt.has('looks') ? 'sample' : 'comparisons';
}

export function adviceOn(unknown: Anchor, cost: string): string {
  const way = cheapest(unknown);
  const others = Object.entries(WAYS).filter(([name]) => name !== way).map(([, words]) => words);
  return `${ADVICE} ${isProposal(unknown) ? 'An agent' : 'The user'} left this open: ${JSON.stringify(clip(oneLine(unknown.quote), 300))}. `
    + `This work touches it and is costly to redo, as ${cost}. Before you build on a guess, ${WAYS[way]} `
    + `(or, if it costs the user less, ${others.join(' or ')}). `
    + 'Do one of these, once, and no list of questions. If the user leaves it to you, choose and say what you chose.';
}
