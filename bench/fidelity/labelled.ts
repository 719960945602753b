// Joins collected prompts with their labels: for each repository, the spans that give a rule, and the prompts that give none. All are model-labelled.
import fs from 'node:fs';
import path from 'node:path';
import type { Prompt } from './prompts';

export interface Span {
  start: number;
  end: number;
  /** Reasonable developers could disagree on whether it is a rule. */
  unclear: boolean;
}

export interface Labelled extends Prompt {
  repository: string;
  spans: Span[];
}

type Labels = Record<string, { rules: Record<string, [number, number, 'unclear'?][]>; none: string }>;

/** Tune on `develop`, and only measure on `report`. */
export function labelled(promptsFile: string, set: string): Labelled[] {
  const prompts = new Map((JSON.parse(fs.readFileSync(promptsFile, 'utf8')) as Prompt[]).map((prompt) => [prompt.id, prompt]));
  const labels = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, 'labels', `${set}.json`), 'utf8')) as Labels;
  return Object.entries(labels).flatMap(([repository, { rules, none }]) => [...Object.keys(rules), ...none.split(' ')].flatMap((id) => {
    const prompt = prompts.get(id);
    return prompt ? [{ ...prompt, repository, spans: (rules[id] ?? []).map(([start, end, unclear]) => ({ start, end, unclear: unclear !== undefined })) }] : [];
  }));
}

/** Each stands for this many repositories, so that a word of theirs can get a weight. */
const WRITERS = 8;

export const isExample = (repository: string): boolean => repository.startsWith('example ');

/** Model-written prompts, one to a line, with each rule between ⟦ and ⟧. They have the plain wordings that are rare in a sample of real ones. */
export function examples(): Labelled[] {
  const folder = path.join(import.meta.dirname, 'examples');
  return fs.readdirSync(folder).flatMap((name) => fs.readFileSync(path.join(folder, name), 'utf8').trim().split('\n')).map((line, at) => {
    const marked = line.replaceAll('\\n', '\n');
    const spans = [...marked.matchAll(/⟦(.*?)⟧/gs)]
      .map(({ 1: rule = '', index }, before) => ({ start: index - 2 * before, end: index - 2 * before + rule.length, unclear: false }));
    return { id: String(at), half: 'develop', text: marked.replace(/[⟦⟧]/g, ''), agentMessage: '', repository: `example ${at % WRITERS}`, spans };
  });
}

/** How many characters `quote` has in common with a span of `text`. */
export function overlap(text: string, quote: string, { start, end }: Span): number {
  const at = text.indexOf(quote, Math.max(0, start - quote.length + 1));
  return at < 0 ? 0 : Math.max(0, Math.min(end, at + quote.length) - Math.max(start, at));
}
