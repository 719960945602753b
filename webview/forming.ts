import { nothing } from 'lit';
import type { Snapshot } from '../src/protocol';

export const formingPart = (snapshot: Snapshot): unknown => (void snapshot, nothing);
