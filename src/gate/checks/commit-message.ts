import * as z from 'zod';
import { runsOf } from '../effects/changes';
import type { Finder } from '../finding';

/** "No co-author lines", "use conventional commits", "subjects under 50 characters", "start with PROJ-12". */
export const schema = z.object({
  kind: z.literal('commit-message'),
  without: z.array(z.enum(['attribution', 'emoji', 'body'])).optional(),
  withoutText: z.array(z.string()).optional(),
  conventional: z.boolean().optional(),
  prefix: z.string().optional(),
  maxSubject: z.number().optional(),
});

type Rules = z.infer<typeof schema>;
type Fault = [problem: string, redo: string, line: number];

const ATTRIBUTION = /^\W{0,9}(co-authored-by:|(generated|written|assisted)[ -](with|by)\W{1,3}(ai|claude|codex|copilot|cursor|gemini|opencode)\b)/i;
const EMOJI = /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F|^:[a-z_]+:/u;
const CONVENTIONAL = /^(feat|fix|docs|style|refactor|perf|tests?|build|ci|chore|revert|deps|release)(\([^()]+\))?!?: \S/;
/** Subjects that git writes, and those with a part that cannot be foreseen. */
const EXEMPT = /^(Merge |Revert "|fixup! |squash! |amend! )|…/;

function holds(line: string, text: string): boolean {
  const wordsOf = (each: string): string => ` ${each.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  // A file such as CLAUDE.md is not a mention of its name.
  const prose = text.includes('.') ? line : line.split(' ').filter((word) => !/^\W?\.\w|\w\.(md|json|ya?ml)\b/.test(word)).join(' ');
  return /[\p{L}\p{N}]/u.test(text) ? wordsOf(prose).includes(wordsOf(text)) : line.includes(text);
}

function* faultsOf(lines: readonly string[], { without = [], withoutText = [], conventional, prefix, maxSubject }: Rules): Generator<Fault> {
  const [subject = ''] = lines;
  const lineOf = (fits: (line: string, index: number) => boolean): number => lines.findIndex(fits);
  if (without.includes('attribution')) yield ['has an attribution line', 'without that line', lineOf((line) => ATTRIBUTION.test(line))];
  if (without.includes('emoji')) yield ['has an emoji', 'without emoji', lineOf((line) => EMOJI.test(line))];
  if (without.includes('body')) yield ['has a body', 'with the subject line alone', lineOf((line, index) => index > 0 && line.trim() !== '')];
  for (const text of withoutText) yield [`contains "${text}"`, `without "${text}"`, lineOf((line) => holds(line, text))];
  if (EXEMPT.test(subject)) return;
  const bare = prefix && subject.startsWith(prefix) && !CONVENTIONAL.test(subject) ? subject.slice(prefix.length).replace(/^\S*\s+/, '') : subject;
  if (conventional && !CONVENTIONAL.test(bare)) yield ['is not a conventional commit', 'with a subject such as "fix: …" or "feat(scope): …"', 0];
  if (prefix && ![subject, subject.replace(/^[[(]/, '')].some((text) => text.startsWith(prefix))) {
    yield [`does not start with "${prefix}"`, `with a subject that starts with "${prefix}"`, 0];
  }
  const { length } = [...subject];
  if (maxSubject !== undefined && length > maxSubject) yield [`has a subject of ${length} characters`, `with a subject of at most ${maxSubject}`, 0];
}

export const find: Finder<Rules> = (rules, effects) => runsOf(effects).flatMap(({ message }) => {
  const lines = message?.trim().split(/\r?\n/);
  return (lines ? [...faultsOf(lines, rules)] : []).filter(([, , index]) => index >= 0).map(([problem, redo, index]) => ({
    problem: `commits with a message that ${problem}`, redo: `Commit again ${redo}.`, line: index + 1, excerpt: lines?.[index],
  }));
});
