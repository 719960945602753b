// The current intent, for an agent or a person who has seen none of it.
import path from 'node:path';
import { clip, oneLine } from '../../platform/text';
import { type Anchor, isForming, isRule, standingOf } from '../anchor';
import type { Memory } from '../memory';
import type { Standpoint } from '../session';

const MAX_LINES = 25;

const withRole = (wanted: Anchor['role']) => ({ role }: Anchor): boolean => role === wanted;

/** An anchor goes under the first that holds. */
const SECTIONS: [title: string, holds: (anchor: Anchor) => boolean][] = [
  ['Goal', withRole('goal')],
  ['Done when', withRole('success')],
  ['Failed if', withRole('failure')],
  ['Unknown', withRole('unknown')],
  ['Disputed', (anchor) => standingOf(anchor) === 'disputed'],
  ['Decided', withRole('decision')],
  ['Preferences', withRole('preference')],
  ['Rules', isRule],
  ['Tradeoffs', withRole('tradeoff')],
  ['Still to do', withRole('todo')],
  ['Feedback so far', isForming],
];

function lineOf(anchor: Anchor): string {
  const { statement, quote, alternative, exceptions, lastConfirmed, lifetime } = anchor;
  const later = [...new Set(exceptions.map((exception) => exception.quote))].filter((each) => each !== quote).slice(-3);
  const notes = [
    `${standingOf(anchor)} ${new Date(lastConfirmed).toLocaleDateString('sv')}`,
    lifetime === 'hold' && 'until the user says to go on',
    alternative && !statement.includes(alternative) && `instead: "${alternative}"`,
    ...later.map((each) => `except: "${clip(each, 120)}"`),
  ];
  return oneLine(`- ${clip(statement, 400)} (${notes.filter(Boolean).join('; ')})`);
}

/** Rules files travel with the repository, so they are only named. What is borrowed or proposed is not the user's. */
export function handoff(memory: Memory, standpoint: Standpoint): string {
  const all = memory.inForce(standpoint).filter(({ borrowed }) => !borrowed);
  const own = all.filter(({ source }) => !source.file);
  const files = [...new Set(all.flatMap(({ source }) => source.file ?? []))];
  const sections = SECTIONS.flatMap((section) => {
    const anchors = own.filter((anchor) => SECTIONS.find(([, holds]) => holds(anchor)) === section);
    const more = anchors.length > MAX_LINES ? [`- and ${anchors.length - MAX_LINES} more, which \`codedouble anchors\` lists`] : [];
    return anchors.length > 0 ? [`${section[0]}:`, ...anchors.slice(0, MAX_LINES).map(lineOf), ...more] : [];
  });
  const lines = [...sections, ...(files.length > 0 ? [`More rules are in ${clip(files.join(', '), 300)}.`] : [])];
  if (lines.length === 0) return 'CodeDouble holds no intent here yet.';
  return [`The user's intent for ${path.basename(standpoint.project)}, from CodeDouble.`, ...lines].join('\n');
}
