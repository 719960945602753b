import type { Command } from 'commander';
import { proofLines, weekLine } from '../wording/taste';
import { count, oneLine } from '../platform/text';
import { type AnchorView, FormingRole, type Precision } from '../protocol';
import { claimsLines } from './claims';
import { modelLines, spendingLines } from './models';
import { here, request, show } from './output';
import { profileLines } from './profile';

function anchorLine({ id, role, scope, source, enforced, judged, whySteering, statement }: AnchorView): string {
  const isRule = !['goal', 'todo', ...FormingRole.options].includes(role);
  const effect = !isRule ? role : enforced ? 'enforced' : judged ? 'judged' : 'steers';
  const from = source.file ? `${source.file}:${source.line}` : scope;
  return `${id.padEnd(8)}  ${effect.padEnd(8)}  ${oneLine(statement)}  [${[from, isRule && whySteering].filter(Boolean).join(', ')}]`;
}

function precisionLine({ sendBacks, endorsed, fought, allowedOnce, wrong, shadowed }: Precision): string {
  const judged = endorsed + fought + allowedOnce + wrong;
  const outcomes = judged > 0 ? `: ${endorsed} of ${judged} endorsed (${fought} fought, ${allowedOnce} allowed once, ${wrong} marked wrong)` : '';
  return `${count(sendBacks, 'send-back')}${outcomes}${shadowed > 0 ? `; shadow would have made ${shadowed}` : ''}`;
}

export function addIntentCommands(program: Command): void {
  program.command('anchors').description("list the anchors in force in this project's latest session").option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { anchors, offBy } = await request('snapshot', here());
      show(offBy ? [] : anchors.filter(({ status }) => status !== 'done'), options, (shown) =>
        (shown.length > 0 ? shown.map(anchorLine) : offBy ? 'CodeDouble is switched off in this folder.' : 'No anchors here yet.'));
    });

  program.command('report').description("count this project's send-backs and reactions, and how often its work is overridden").option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      show(await request('report', here()), options, (report) => [
        precisionLine(report),
        ...report.anchors.map((anchor) => `  "${oneLine(anchor.quote)}"  ${precisionLine(anchor)}`),
        `Reactions: ${Object.entries(report.reactions).filter(([, times]) => times > 0).map(([kind, times]) => `${times} ${kind}`).join(', ') || 'none'}`,
        ...proofLines(report.proof).map(([name, figure]) => `${name}: ${figure}`),
        ...report.proof.weeks.filter(({ reviewed }) => reviewed > 0).map((week) => `  ${weekLine(week)}`),
        ...profileLines(report.profile),
        ...claimsLines(report.claims),
        ...modelLines(report.models),
        ...spendingLines(report.models),
      ]);
    });
}
