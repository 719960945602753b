import type { Command } from 'commander';
import { count, oneLine } from '../../platform/text';
import type { Precision } from '../../protocol';
import { repeatsLine } from '../../wording/profile';
import { proofLines, weekLine } from '../../wording/taste';
import { claimsLines } from '../claim-lines';
import { modelLines, spendingLines } from '../model-lines';
import { show } from '../output';
import { here, request } from '../request';

function precisionLine({ sendBacks, endorsed, fought, allowedOnce, wrong, shadowed }: Precision): string {
  const judged = endorsed + fought + allowedOnce + wrong;
  const outcomes = judged > 0 ? `: ${endorsed} of ${judged} endorsed (${fought} fought, ${allowedOnce} allowed once, ${wrong} marked wrong)` : '';
  return `${count(sendBacks, 'send-back')}${outcomes}${shadowed > 0 ? `; shadow would have made ${shadowed}` : ''}`;
}

export function define(command: Command): void {
  command.description("count this project's send-backs and reactions, and how often its work is overridden").action(async () => {
    show(await request('report', here()), (report) => [
      precisionLine(report),
      ...report.anchors.map((anchor) => `  "${oneLine(anchor.quote)}"  ${precisionLine(anchor)}`),
      `Reactions: ${Object.entries(report.reactions).filter(([, times]) => times > 0).map(([kind, times]) => `${times} ${kind}`).join(', ') || 'none'}`,
      ...proofLines(report.proof).map(([name, figure]) => `${name}: ${figure}`),
      ...report.proof.weeks.filter(({ reviewed }) => reviewed > 0).map((week) => `  ${weekLine(week)}`),
      ...report.profile.before.turns + report.profile.after.turns > 0 ? [`Repeated corrections: ${repeatsLine(report.profile)}`] : [],
      ...claimsLines(report.claims),
      ...modelLines(report.models),
      ...spendingLines(report.models),
    ]);
  });
}
