import { split } from './splitting';
import { tag } from './tagging';
import { has, type Token } from './tokens';

/** What a heading of a rules file says of the lines under it. */
export function sectionKind(heading: string): 'example' | 'conditional' | 'tests' | undefined {
  const tokens = tag(heading, split(heading)).tokens.filter(({ kind }) => kind !== 'pause');
  const any = (...tags: Token['tags']): boolean => tokens.some((token) => has(token, ...tags));
  if (any('example') || (tokens.length === 1 && any('paste', 'prep:before'))) return 'example';
  const narrows = has(tokens[0], 'prep:to', 'prep:for', 'cue:only') && !any('group:tests', 'you');
  // "When releasing", "On Windows". Not "When writing code" or "For agents".
  if (!any('noun:code') && (any('prep:if', 'occasion') || narrows)) return 'conditional';
  return any('group:tests', 'act:test') ? 'tests' : undefined;
}
