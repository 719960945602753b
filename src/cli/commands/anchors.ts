import type { Command } from 'commander';
import { oneLine } from '../../platform/text';
import type { AnchorView } from '../../protocol';
import { effectOf, FORMING, inactiveLine } from '../../wording/anchors';
import { show } from '../output';
import { here, request } from '../request';

const NONE = 'No anchors here yet. Give your agent a rule, such as "don\'t use axios", or write one in AGENTS.md.';

function anchorLine(anchor: AnchorView): string {
  const { id, role, scope, source, whySteering, statement } = anchor;
  const isRule = !['goal', 'todo', ...Object.keys(FORMING)].includes(role);
  const effect = isRule ? effectOf(anchor) : role;
  const from = source.file ? `${source.file}:${source.line}` : scope;
  return `${id.padEnd(8)}  ${effect.padEnd(8)}  ${oneLine(statement)}  [${[from, isRule && whySteering].filter(Boolean).join(', ')}]`;
}

export function define(command: Command): void {
  command.description("list the anchors in force in this project's latest session: its rules, goals, decisions and todos")
    .addHelpText('after', '\nA rule is enforced by an exact check, is judged by a model, or only steers: it is repeated to the agent.\n'
      + 'To lift a rule, say so to your agent, or type "Double: forget ID" in its chat.')
    .action(async () => {
      const { anchors, offBy, unread = [] } = await request('snapshot', here());
      show(offBy ? [] : anchors.filter(({ status }) => status !== 'done'), (shown) => {
        if (offBy) return 'CodeDouble is switched off in this folder.';
        const inactive = shown[0]?.inactive;
        const lines = [...inactive ? [inactiveLine(inactive)] : [], ...shown.map(anchorLine), ...unread.map((problem) => `Problem: ${problem}`)];
        return lines.length > 0 ? lines : NONE;
      });
    });
}
