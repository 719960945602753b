// The form that the agent's commit messages are to have.
import type { Check } from '../../gate/checks';
import type { Frame } from './frames';
import type { Deed } from './nouns';
import { quoteOf } from './quotes';
import { says } from './sayings';
import { anyHas, has, type Token } from './tokens';

const ADOPTS: readonly Deed[] = ['use', 'choose', 'task', 'write', 'change', 'run'];

/** "Explain conventional commits", "list the commits over 72 characters" and "the parser should accept …" have them as their matter. */
function governsCommits({ verbs, clause: { tokens } }: Frame): boolean {
  const first = tokens.findIndex((token) => has(token, 'noun:conventional', 'noun:commitMessage', 'act:commit'));
  const makesOne = verbs.includes('create') && anyHas(tokens, 'noun:commitMessage', 'act:commit');
  const adopts = verbs.length === 0 || makesOne || verbs.some((verb) => ADOPTS.includes(verb));
  return first >= 0 && adopts && !tokens.slice(0, first).some((token) => token.tags.length === 0 || has(token, 'verb:behave'));
}

/** "At least 20 characters", but not "no more than 50". */
const setsMinimum = (frame: Frame): boolean => says(quoteOf(frame), 'minimum') && !anyHas(frame.clause.tokens, 'cue:no', 'cue:not');

const isOneLine = (token: Token): boolean => has(token, 'noun:body') && /line/i.test(token.text);

/** "Use conventional commits", "commit messages must start with PROJ-12", "keep subject lines under 50 characters". */
export function messageForm(frame: Frame): Check[] {
  const { tokens } = frame.clause;
  if (!governsCommits(frame)) return [];
  const checks: Check[] = anyHas(tokens, 'noun:conventional') ? [{ kind: 'commit-message', conventional: true }] : [];
  if (!tokens.some((token) => has(token, 'noun:commitMessage') || (has(token, 'act:commit') && token.common))) return checks;
  const limitsSubject = !setsMinimum(frame) && !tokens.some((token) => has(token, 'noun:body') && !isOneLine(token));
  tokens.forEach((token, at) => {
    const [before = '', after = ''] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
    if (limitsSubject && has(token, 'noun:characters') && /^\d{2,3}$/.test(before)) checks.push({ kind: 'commit-message', maxSubject: Number(before) });
    if (limitsSubject && isOneLine(token)) checks.push({ kind: 'commit-message', without: ['body'] });
    // "PROJ-123" may stand for any ticket, so only its letters are required.
    const prefix = has(token, 'noun:prefix') && /^\[?[A-Z]{2,}-/.exec(after)?.[0];
    if (prefix) checks.push({ kind: 'commit-message', prefix });
  });
  return checks;
}
