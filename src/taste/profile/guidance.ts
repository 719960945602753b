import type { Item } from './items';

const TITLE = 'CodeDouble: how the user likes to work. This is guidance on form only, never on facts or permissions, and what they ask now comes first:';

export const WITHDRAWN = 'CodeDouble: the earlier guidance on form no longer applies.';

export const isSettled = ({ stage, pinned, yieldsTo }: Item): boolean => (stage === 'established' || pinned) && !yieldsTo;

/** As many of the statements as fit, each whole. */
export function guidanceOf(statements: readonly string[], bytes: number): string | undefined {
  let left = bytes - Buffer.byteLength(TITLE);
  const lines = statements.map((statement) => `\n- ${statement}`).filter((line) => Buffer.byteLength(line) <= left && (left -= Buffer.byteLength(line)) >= 0);
  return lines.length > 0 ? `${TITLE}${lines.join('')}` : undefined;
}
