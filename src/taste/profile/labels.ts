// All that the profile can learn. Each label is about the form of the work, and none about the person.
import * as z from 'zod';
import { type Dimension, ProfileContext } from '../../protocol';

const ROWS = {
  'short': ['length', 'Keep answers short and concise.'],
  'long': ['length', 'Give longer, fuller answers.'],
  'bullets': ['structure', 'Use bullet points.'],
  'prose': ['structure', 'Write prose, with no bullet points.'],
  'steps': ['structure', 'Lay things out step by step.'],
  'tables': ['structure', 'Use a table where one fits.'],
  'no-tables': ['structure', 'Use no tables.'],
  'detailed': ['depth', 'Explain in detail.'],
  'unexplained': ['depth', 'Leave out explanations that were not asked for.'],
  'plain': ['depth', 'Explain in plain, simple words.'],
  'code-first': ['order', 'Show the code first.'],
  'outcome-first': ['order', 'Give the outcome first.'],
  'reasons-first': ['order', 'Explain first, and show the code afterwards.'],
  'ask-big': ['autonomy', 'Ask before big changes.'],
  'ask-first': ['autonomy', 'Say what you plan and ask before making changes.'],
  'ask-unclear': ['autonomy', 'Ask questions when something is unclear.'],
  'carry-on': ['autonomy', 'Check in less often on work that was already asked for.'],
  'tests': ['tests', 'Include tests with a change.'],
  'tests-first': ['tests', 'Write the tests first.'],
  'no-tests': ['tests', 'Add no new tests unless asked.'],
  'test-results': ['tests', 'Say which tests were run, and their results.'],
  'cited': ['citations', 'Cite sources.'],
  'uncited': ['citations', 'Leave out citations.'],
} satisfies Record<string, [Dimension, statement: string]>;

export type Label = keyof typeof ROWS;
export const Label = z.enum(Object.keys(ROWS) as Label[]);

/** Each on the left contradicts each on the right. */
const RIVALS: [Label[], Label[]][] = [
  [['short', 'unexplained'], ['long', 'detailed']],
  [['prose'], ['bullets', 'steps']],
  [['tables'], ['no-tables']],
  [['code-first'], ['outcome-first']],
  [['reasons-first'], ['code-first', 'outcome-first', 'unexplained']],
  [['carry-on'], ['ask-big', 'ask-first', 'ask-unclear']],
  [['no-tests'], ['tests', 'tests-first']],
  [['cited'], ['uncited']],
];

const PLACES: Record<ProfileContext, string> = { code: 'code changes', explanations: 'explanations', reports: 'reports', writing: 'writing' };

/** Without a context, it holds in all. */
export const Wish = z.object({ label: Label, context: ProfileContext.optional() });
export type Wish = z.infer<typeof Wish>;

export const dimensionOf = (label: Label): Dimension => ROWS[label][0];

/** These are about how work is done, and the others about how it is presented. */
export const isOfWork = (label: Label): boolean => ['autonomy', 'tests'].includes(dimensionOf(label));

const overlap = (a: Wish, b: Wish): boolean => !a.context || !b.context || a.context === b.context;

export const agree = (a: Wish, b: Wish): boolean => a.label === b.label && overlap(a, b);

export const contradict = (a: Wish, b: Wish): boolean => overlap(a, b)
  && RIVALS.some(([left, right]) => (left.includes(a.label) && right.includes(b.label)) || (left.includes(b.label) && right.includes(a.label)));

export function statementOf({ label, context }: Wish): string {
  const [, statement] = ROWS[label];
  if (!context || isOfWork(label)) return statement;
  const placed = statement.replace('Keep answers', 'Keep it');
  return `For ${PLACES[context]}: ${placed.charAt(0).toLowerCase()}${placed.slice(1)}`;
}
