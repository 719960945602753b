import type { AnchorView } from '../protocol';
import { FORMING } from './anchors';

/** The built-in anchor is fixed, and one from a rules file is changed in that file. A proposal is confirmed or removed. */
const owned = ({ source }: AnchorView): boolean => !['built-in', 'rules-file', 'agent', 'imported'].includes(source.kind);
const distillable = (anchor: AnchorView): boolean => owned(anchor) && anchor.role !== 'goal' && anchor.role !== 'todo' && !FORMING[anchor.role];
const pinnable = (anchor: AnchorView): boolean => owned(anchor) && anchor.status !== 'done';

export const isOpenQuestion = ({ role }: AnchorView): boolean => role === 'unknown' || role === 'disagreement';

/** What the panel and the palette offer to do to an anchor. */
export const OFFERS = {
  edit: owned,
  remove: ({ source }) => source.kind !== 'built-in',
  pin: (anchor) => pinnable(anchor) && !anchor.pinned,
  unpin: ({ pinned }) => pinned,
  promote: (anchor) => distillable(anchor) && anchor.scope !== 'global',
  demote: (anchor) => distillable(anchor) && anchor.scope !== 'session',
  confirm: ({ role, status, source, whySteering }) => (FORMING[role] ? status === 'inferred'
    : ['inferred', 'borrowed', 'disputed', 'stale'].includes(status) || (whySteering !== undefined && source.kind !== 'agent')),
} satisfies Record<string, (anchor: AnchorView) => boolean>;
export type Offer = keyof typeof OFFERS;
