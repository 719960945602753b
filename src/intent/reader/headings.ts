import { languageOf } from './languages';
import { has, split, tag } from './tokens';

/** What a heading of a rules file says of the lines under it. */
export function sectionKind(heading: string): 'example' | 'conditional' | 'tests' | undefined {
  const tokens = tag(heading, split(heading), languageOf(heading));
  if (tokens.some((token) => has(token, 'example')) || (tokens.length <= 2 && has(tokens[0], 'paste', 'prep:before') && tokens.every((token, at) => at === 0 || token.kind === 'pause'))) return 'example';
  // "On Windows", "Only for firmware/"
  if (has(tokens[0], 'prep:to', 'prep:for', 'cue:only') && !tokens.some((token) => has(token, 'you', 'noun:code', 'group:tests'))) return 'conditional';
  if (tokens.some((token) => has(token, 'prep:if')) && !tokens.some((token) => has(token, 'noun:code'))) return 'conditional';
  return tokens.some((token) => has(token, 'group:tests', 'act:test')) ? 'tests' : undefined;
}
