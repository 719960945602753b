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

/** How many characters `quote` has in common with a span of `text`. */
export function overlap(text: string, quote: string, { start, end }: Span): number {
  const at = text.indexOf(quote, Math.max(0, start - quote.length + 1));
  return at < 0 ? 0 : Math.max(0, Math.min(end, at + quote.length) - Math.max(start, at));
}
