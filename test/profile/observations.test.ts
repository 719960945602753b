import { describe, expect, it } from 'vitest';
import { Repository } from '../../src/intent/reader/repository';
import { featuresOf } from '../../src/taste/profile/features';
import { concernsForm, observationsIn } from '../../src/taste/profile/observations';

const ANSWERED = { features: ['long', 'bullets'] };
const labels = (prompt: string, last: any = ANSWERED) => observationsIn(prompt, last).map(({ label }) => label).join(' ');

const CAUGHT: Record<string, string[]> = {
  'short': [
    'shorter please', 'too long', 'Way too long. Now add a retry.', "That's too long, keep it short.", 'Keep your answers short.', 'Add a cache. Be concise.', 'tl;dr',
    'I prefer short answers', 'can you be more concise?', 'Your replies are too verbose!', 'make it shorter', 'What does this do? Keep it brief.', "don't be so wordy",
    'Thanks, but too much text', 'Please keep your replies brief and to the point.', 'Shorter answers from now on, please.', 'Less verbose please', 'too long - shorter',
    'Stop writing so much', 'cut the fluff', 'I asked for short answers', "Don't give me long answers", 'Add a cache. From now on keep it short.',
    '回答简短一点', '太长了', '请简洁一点', 'Más corto, por favor', 'Sé breve.', 'Bitte kürzer', 'Fass dich kurz.', 'Too long. Give me the short version.',
  ],
  'long': ['too short', 'I prefer longer answers'],
  'detailed': ['more detail please', 'Explain in detail how the cache works.', 'I want longer, more detailed answers.', '详细解释一下这个函数', 'Erklär das bitte ausführlicher'],
  'prose': ['no bullet points', 'Stop using bullet points.', "don't use bullets in your answers", 'sin viñetas', 'keine Stichpunkte bitte', '不要用项目符号'],
  'bullets': ['use bullet points', 'Answer in bullet points please', 'bullets please', 'Summarize the changes. Use bullet points.'],
  'tables': ['Compare the two options in a table', 'put that in a table'],
  'unexplained': ['no explanations', "You don't need to explain"],
  'plain': ['Explain simply.', "explain monads like I'm five", 'less jargon please'],
  'code-first': ['just show me the code', 'code first', 'Show the code first, then explain.', '先给代码', 'Solo el código'],
  'outcome-first': ['lead with the result', 'Give me the conclusion first'],
  'ask-big': ['ask before big changes', 'Always check with me before making major changes.', 'Before any big refactor, ask me first', 'Frag vor großen Änderungen', '大改动前先问我'],
  'ask-unclear': ['If anything is unclear, ask before proceeding.', 'Add a login page. Ask any clarifying questions.'],
  'carry-on': ['stop asking for permission', "Don't ask, just do it"],
  'tests': ['always add tests'],
  'tests-first': ['write the test first'],
  'cited': ['cite your sources', 'Always cite sources.'],
  'long bullets': ['this format is exactly right', 'Perfect, I love this format.', '这个格式正好', 'Este formato es perfecto'],
};

const IGNORED = [
  'make the title shorter', 'The function is too long', 'the build takes too long', 'Add a features list to the page, no bullet points', 'put the users in a table',
  'Fix the error message. Make it shorter.', 'Rename the variable, too long', 'is it too long?', 'too long?', "don't be concise", 'The bot should greet the user and be concise.',
  'If the user is on mobile, keep answers short.', 'Add a button labelled "Too long. Be concise."', 'Write a system prompt for the tutor. Keep answers short. Cite your sources.',
  '```\nbe concise\n```', '> shorter please', 'perfect, thanks', 'looks good', 'Change the date to ISO. This format is exactly right.', 'Be brief this time.',
  'make the response shorter', 'add tests for the parser', 'fix the parallel tests first', 'the dialog must ask before big changes', 'I am a beginner', 'you are an idiot',
  'Add question types: multiple choice, short answer', 'More details: it fails on Linux', 'tl;dr: it works', 'Update the search page. Show the results first.',
  'Edit README.md, and briefly explain the option.', 'Update the docs. Explain in detail how to deploy.',
  'put more detail in the readme', '把标题改短一点', 'Haz el título más corto', 'Mach den Titel kürzer',
];

describe('a prompt', () => {
  it.each(Object.entries(CAUGHT).flatMap(([label, prompts]) => prompts.map((prompt) => [prompt, label])))('%j shows %s', (prompt, label) => {
    expect(labels(prompt)).toBe(label);
  });

  it.each(IGNORED)('%j shows nothing', (prompt) => expect(labels(prompt)).toBe(''));

  it('means by "it" the code that was just changed', () => {
    expect(labels('make it shorter', { features: ['long'], context: 'code' })).toBe('');
    expect(labels('too long', { features: ['short'], context: 'code' })).toBe('');
    expect(labels('too long', { features: ['long'], context: 'code' })).toBe('short');
  });

  it('approves only of what it names, and of nothing where no answer is known', () => {
    expect(labels('perfect length')).toBe('long');
    expect(labels("I don't like this format")).toBe('short prose');
    expect(observationsIn('this format is exactly right')).toEqual([]);
  });

  it.each([
    ['keep your summaries short', 'reports'], ['When you explain things, use bullet points', 'explanations'], ['keep commit messages short', 'writing'],
    ['ask before big changes', 'code'], ['no explanations', undefined], ['summary first', undefined], ['summary first in your reports', 'reports'],
  ])('%j holds for %s', (prompt, context) => expect(observationsIn(prompt)).toMatchObject([{ context }]));

  it('is read at its ends when it is long', () => {
    const filler = 'Move the next file. '.repeat(20);
    expect(labels(`${filler}Be concise. ${filler}`)).toBe('');
    expect(labels(`${filler}${filler}Be concise.`)).toBe('short');
  });
});

it.each([
  ['Done.', ['short']],
  ['```js\nlet a;\n- b\n- c\n```\nThat is all.', ['short', 'code-first']],
  [`${'word '.repeat(300)}\n- a\n- b`, ['long', 'bullets']],
  [`${'word '.repeat(100)}`, ['prose']],
  ['| a | b |\n|---|---|\n| 1 | 2 |\n1. x\n2. y', ['short', 'steps', 'tables']],
  ['', []],
])('an answer is reduced to its features (%#)', (answer, features) => expect(featuresOf(answer)).toEqual(features));

it.each([
  ['keep answers short', true], ['I like my reports to end with a haiku', true], ['no emojis in your replies', true], ['no bullet points', true], ['answer in German', true],
  ['start every status report with the word PELICAN', true], ['I prefer tables', true], ['use British spelling in your answers', true], ['Be brief. No fluff.', true],
  ['never use axios', false], ['API responses must be short', false], ['keep functions short', false], ['always run the tests before a commit', false],
  ['reports go in the out/ folder', false], ['Keep answers short. Never use axios.', false], ['be concise and never use axios', false], ['', false],
])('%j concerns the form of answers: %s', (text, expected) => expect(concernsForm(text, new Repository(import.meta.dirname))).toBe(expected));
