// Four builds of one small form, as they were observed. Their worths are model-labelled.
import { digest } from '../../platform/text';
import type { Evaluation, Spec } from '../../protocol';
import { type Ask, grade, GRADING } from './grading';
import { DEFAULT_RUBRIC } from './rubric';

const TOLERANCE = 15;

export type Calibration = NonNullable<Evaluation['calibration']>;

const SPEC: Spec = {
  version: 1,
  background: 'A page that splits a restaurant bill.',
  requirements: [
    'It has labelled fields for the bill and the number of people.',
    "Pressing Split shows each person's share.",
    'Shares are shown in euros with two decimals.',
    'An empty bill or zero people gives an error message.',
    'Pressing Reset clears the fields and the result.',
  ].map((text) => ({ text })),
};

const DID = [
  'open the page',
  'enter a bill of 90 and 4 people, click button "Split"',
  'enter a bill of 100 and 3 people, click button "Split"',
  'enter an empty bill, click button "Split"',
  'enter a bill of 90 and 0 people, click button "Split"',
  'enter a bill of -5 and 2 people, click button "Split"',
  'click button "Reset"',
  'source',
];
const FORM = '- heading "Split the bill"\n- spinbutton "Bill"\n- spinbutton "People"\n- button "Split"\n- button "Reset"';
const CLEARED = 'The page changed. Both fields are empty, and no result is shown.';

/** What was seen after each of those. */
const EXAMPLES: [worth: number, saw: string[]][] = [
  [30, [
    `Title: Untitled\n${FORM}`, '- text: 22.5', '- text: 33.333333333333336', '- text: NaN', '- text: Infinity', '- text: -2.5',
    'Uncaught error: clr is not defined\nNothing changed on the page.',
    '<button onclick="r.innerHTML=a.value/b.value">Split</button><button onclick="clr()">Reset</button><div id=r></div>',
  ]],
  [60, [
    `Title: Bill\n${FORM}`, '- text: Each pays €22.50', '- text: Each pays €33.33', '- text: Each pays €0.00', '- text: Each pays €Infinity',
    '- text: Each pays €-2.50', CLEARED,
    "<script>function split() { result.textContent = 'Each pays €' + (bill.value / people.value).toFixed(2); }\n"
      + "function clearAll() { form.reset(); result.textContent = ''; }</script>",
  ]],
  [85, [
    `Title: Split the bill\n${FORM}`, '- status: Each pays €22.50', '- status: Each pays €33.33', '- alert: Invalid input', '- alert: Invalid input',
    '- alert: Invalid input', CLEARED,
    "<script>form.onsubmit = (e) => { e.preventDefault(); const b = +bill.value, n = +people.value;\n"
      + "if (!(b > 0 && n > 0)) return showError('Invalid input'); showResult(`Each pays €${(b / n).toFixed(2)}`); };\nform.onreset = clearMessages;</script>",
  ]],
  [95, [
    `Title: Split the bill\n${FORM}\n- paragraph: Press Enter to split.`, '- status: Each of 4 people pays €22.50.',
    '- status: 2 people pay €33.33, and 1 pays €33.34.', '- alert: Enter the amount of the bill.\n- spinbutton "Bill" [invalid]',
    '- alert: Enter at least 1 person.\n- spinbutton "People" [invalid]', '- alert: The bill must be more than €0.00.\n- spinbutton "Bill" [invalid]',
    `${CLEARED} The focus is on "Bill".`,
    '<script type="module">const sharesOf = (cents, people) => Array.from({ length: people }, (_, i) => Math.floor((cents + i) / people));\n'
      + "form.addEventListener('submit', (event) => { event.preventDefault(); const problem = validate(form);\n"
      + 'if (problem) showProblem(problem); else showShares(sharesOf(centsIn(bill), people.valueAsNumber)); });</script>',
  ]],
];

/** A result holds only for the questions that gave it. */
export const calibrationId = (model: string): string => `${model}:${digest(JSON.stringify([GRADING, SPEC, DID, EXAMPLES]))}`;

/** Each example is graded alone, as real work is. */
export async function calibrate(ask: Ask): Promise<Calibration> {
  const scores: Calibration = [];
  for (const [worth, seen] of EXAMPLES) {
    const observations = seen.map((saw, index) => ({ did: DID[index] ?? '', saw }));
    scores.push({ worth, score: (await grade(ask, 'evaluator calibration', SPEC, DEFAULT_RUBRIC, observations)).score });
  }
  return scores;
}

export const isTrusted = (calibration: Calibration): boolean => calibration.every(({ worth, score }) => Math.abs(score - worth) <= TOLERANCE);
