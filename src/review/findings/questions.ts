// The four questions of a second check, cheapest first.
import * as z from 'zod';
import type { Question } from '../../models/model';

const purpose = 'findings';
const Said = z.string().trim().min(1);

const Report = z.object({ defects: z.array(z.object({ claim: Said, in: z.enum(['request', 'files', 'elsewhere']), files: z.array(z.string()) })) });
export type Reported = z.infer<typeof Report>['defects'][number];

export const Review = z.object({
  reasoning: z.string(),
  enough: z.boolean(),
  defects: z.array(z.object({ file: z.string(), line: z.string(), problem: Said })),
});
export type Review = z.infer<typeof Review>;

const Comparison = z.object({ findings: z.array(z.object({ finding: z.number(), confirmed: z.boolean() })) });

/** All that the independent pass sees. It has no place for the agent's answer. */
export interface Material {
  request: string;
  files: { path: string; text: string }[];
}

export const askedOf = (typed: string): Question<{ asked: boolean }> => ({
  purpose,
  instructions: `A developer typed these words to a coding agent, in any language. What they pasted is left out.
Do they ask the agent to check something that already exists: to review, verify, audit or proofread it, or to say whether anything is wrong with it?
Asking to write, change, run, explain or summarize something is not that. Nor is asking to mend a fault that the developer already knows of.`,
  data: { typed },
  answer: z.object({ asked: z.boolean() }),
});

export const reportOf = (typed: string, answer: string): Question<z.infer<typeof Report>> => ({
  purpose,
  instructions: `A developer asked a coding agent to check something ("typed"), and the agent gave "answer".
List the defects that the answer says it found in what was checked, most serious first, whether or not the agent then mended them. Do not judge them.
Leave out matters of style, suggestions, things it only wonders about, and its own slips. If it found nothing wrong, the list is empty.
- claim: the defect and its place, in one sentence.
- in: "request" if it shows in what the developer typed or pasted, "files" if it shows in files, and "elsewhere" if it takes anything else to see it, \
such as a command's output, a web page or the history.
- files: each file that must be read to see it, spelled as the answer or the developer spells it.`,
  data: { typed, answer },
  answer: Report,
});

export const reviewOf = ({ request, files }: Material): Question<Review> => ({
  purpose,
  instructions: `A developer wants something checked. "request" is their whole message, with whatever they pasted, and "files" holds the files concerned.
Use the request only to learn what to check and what would count as wrong, and then check the material yourself. It may well be sound.
A defect is something that you can show to be wrong: code that does not do what it is meant to, a test that expects the wrong thing, a figure that does \
not follow, a broken rule, a contradiction. Style, possible improvements and input that is ruled out are not defects. "[redacted]" hides a secret value.
- reasoning: work through the material before you conclude.
- enough: false if the check needs something that you were not given.
- defects: most serious first, ten at most, and none if you find none. "file" is the path, or "" for the request. "line" is the one line that is at fault, \
copied exactly. "problem" is one sentence.`,
  data: { request, files },
  answer: Review,
});

export const comparisonOf = (claims: readonly string[], { defects }: Review): Question<z.infer<typeof Comparison>> => ({
  purpose,
  instructions: `Two reviewers checked the same material apart. "first" holds the numbered findings of one, and "second" those of the other.
For each of the first, say whether the second confirms it: whether it reports the same fault, or its cause or effect, in whatever words.
Another fault in the same place confirms nothing. Do not judge who is right.`,
  data: { first: claims.map((claim, index) => ({ finding: index + 1, claim })), second: defects },
  answer: Comparison.refine(({ findings }) => claims.every((_, index) => findings.some(({ finding }) => finding === index + 1))),
});
