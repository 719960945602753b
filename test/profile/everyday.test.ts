// Model-written wordings. A wish names the label that it must give.
import { expect, it } from 'vitest';
import { observationsIn } from '../../src/taste/profile/observations';

const WISHES: [said: string, label: string][] = [
  ['way too much text, get to the point', 'short'], ['Can you be less wordy?', 'short'], ['tl;dr please', 'short'],
  ["I'm not reading all that. Keep it brief.", 'short'], ['Stop writing essays.', 'short'], ['your replies are really long winded', 'short'],
  ['cut the fluff', 'short'], ['Answer in one or two sentences.', 'short'], ['That was a wall of text.', 'short'], ['pls keep responses short from now on', 'short'],
  ['That was too terse, I need more than that.', 'long'], ["Don't be so brief with me", 'long'],
  ['Give me bullet points instead of paragraphs', 'bullets'], ['could you bullet that for me?', 'bullets'], ['Enough with the bullet lists, write normal sentences', 'prose'],
  ['Walk me through it step by step', 'steps'], ['I find tables easier to read when you compare options', 'tables'], ['Stop putting everything in tables', 'no-tables'],
  ['Go deeper on the reasoning, I want to understand why', 'detailed'], ['Explain it in plain English', 'plain'], ['too technical, dumb it down', 'plain'],
  ["I don't need the explanation, just do it", 'unexplained'], ['Skip the commentary.', 'unexplained'],
  ['Show me the code before you explain it', 'code-first'], ['Lead with the answer, then the details', 'outcome-first'], ['bottom line first please', 'outcome-first'],
  ['Tell me your plan before you write any code', 'ask-first'],
  ['Check with me before any major refactor', 'ask-big'], ["Don't change anything without asking me first", 'ask-first'], ["If you're unsure, ask instead of guessing", 'ask-unclear'],
  ['Quit asking for permission, just go ahead', 'carry-on'], ["You don't have to check in after every step", 'carry-on'],
  ['Always write tests for what you add', 'tests'], ['I like to have the tests written first', 'tests-first'], ['Always tell me whether the tests passed', 'test-results'],
  ['Link to your sources when you make a claim', 'cited'], ['No need for citations', 'uncited'],
  ['Perfect, that length is just right', 'short'], ['I love this format, keep answering like that', 'bullets'], ['Nice and concise, thanks. More like that.', 'short'],
  ['Give me more detail on that', 'detailed'], ['Can you simplify that explanation?', 'plain'], ['I want a quick answer', 'short'],
  ['Explain like I am new to Rust', 'plain'], ['Limit your replies to three sentences', 'short'],
  ['Keep it nice and short', 'short'], ["Don't guess, ask me", 'ask-unclear'], ['Stop turning everything into bullet points', 'prose'],
];

const LOOK_ALIKES = [
  'make the title shorter', 'use a table for the users page', 'The timeout is too long', 'This function is too long, split it', 'Shorten the error messages',
  'The API response is too verbose', 'Responses from the server should be shorter than 1 KB', 'Render the features as bullet points on the landing page',
  'Remove the bullets from the nav list', 'The wizard should guide users step by step', 'Add more detail to the log output', 'The tooltip needs a longer explanation',
  'Drop the tables before the migration', 'No tables in the email template, use divs', 'The app should ask before deleting a file', 'Ask the user for confirmation before big uploads',
  'Use code first migrations in EF Core', 'We use the code-first approach for GraphQL', 'Show the result first in the search dropdown', 'Add citations to the bibliography component',
  'The chatbot should keep its answers short', 'Fix the failing tests first', 'Run the tests', 'The build takes too long', 'Make the logger less verbose',
  'The button label is too wordy', 'Write the privacy notice in plain English', 'Truncate replies that are too long', 'The date format is exactly right now',
  'This format is wrong for the CSV export', "It's been running for 5 minutes. Too long.", 'The password is rejected. It says too short.', 'Stop asking for the location permission on startup',
  'Put a tl;dr at the top of the README', 'Summary cards should be more concise', 'Look at the sidebar. Make it shorter.', 'The quiz answers should be one sentence each',
  'Skip the explanation screen during onboarding', 'Include sources in the npm package',
  'The logs are really verbose', 'Stop putting everything in one table', 'Go deeper into the folder tree', "Don't guess the locale, ask the browser",
];

const labels = (said: string) => observationsIn(said, { features: ['short', 'bullets'] }).map(({ label }) => label);

it.each(WISHES)('hears %j', (said, label) => expect(labels(said)).toContain(label));

it.each(LOOK_ALIKES)('hears nothing in %j', (said) => expect(labels(said)).toEqual([]));
