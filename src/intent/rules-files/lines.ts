import type { Check } from '../../gate/checks';
import { digest } from '../../platform/text';
import { type Anchor, anchorFrom, isLifted, keyOf } from '../anchor';
import { draftsOf } from '../drafts';
import { read } from '../reader';
import { sectionKind } from '../reader/headings';
import type { Ground } from '../reader/paths';
import type { Block, Document } from './markdown';

const readsFiles = ({ kind }: Check): boolean => !['command', 'act', 'obligation', 'commit-message'].includes(kind);
const readsCode = ({ kind }: Check): boolean => kind === 'construct' || kind === 'symbol';

function anchorsOfBlock(block: Block, ground: Required<Ground>, at: number): Anchor[] {
  const kinds = [...block.headings.slice(block.headings.length > 1 ? 1 : 0), block.lead ?? ''].map(sectionKind);
  if (kinds.includes('example') || kinds.includes('conditional')) return [];
  const statements = read(block.lead ? `${block.lead}\n- ${block.text}` : `- ${block.text}`, ground).filter(({ listed }) => listed);
  // A paragraph that goes on to allow something has exceptions that we may not have followed.
  if (statements.some(({ excepts }) => excepts)) return [];
  return draftsOf(statements.filter(({ rule, force }) => rule ?? force === 'permit'), { kind: 'rules-file', at }).flatMap((draft) => {
    const checks = draft.checks?.filter(({ kind }) => kind !== 'read-only') ?? [];
    if (checks.length === 0 || checks.length !== draft.checks?.length || draft.tied === 'task') return [];
    const offset = block.text.indexOf(draft.quote);
    const line = block.lines.findLast((each) => each.offset <= Math.max(0, offset))?.line;
    const within = draft.within ?? (kinds.includes('tests') && checks.every(readsCode) ? [':tests'] : undefined);
    return [anchorFrom('', { ...draft, within, source: { ...draft.source, file: ground.file, line } })];
  });
}

/** The checkable lines of one rules file, as anchors that hold within `scope`. The agent reads the other lines for itself. */
export function anchorsOf({ blocks }: Document, ground: Required<Ground>, owner: { project: string; global: boolean; scope?: string[]; at: number }): Anchor[] {
  const { project, global, scope, at } = owner;
  const anchors = blocks.flatMap((block) => anchorsOfBlock(block, ground, at)).flatMap((anchor): Anchor[] => {
    // A command belongs to no folder, so a rule about one holds only in a file that covers the whole project.
    if (isLifted(anchor) || (scope && !anchor.checks.some(readsFiles))) return [];
    const within = anchor.within && scope ? anchor.within.flatMap((glob) => (glob.startsWith(':') ? scope.map((folder) => `${folder}&${glob}`) : glob)) : anchor.within ?? scope;
    const placed: Anchor = { ...anchor, within, project, scope: global ? 'global' : 'project', lifetime: 'always', checks: [...anchor.checks] };
    return [{ ...placed, id: `r${digest([project, ground.file, anchor.statement, keyOf(placed)].join('\n')).slice(0, 7)}` }];
  });
  return [...new Map(anchors.map((anchor) => [anchor.id, anchor])).values()];
}
