import { nothing } from 'lit';
import type { Snapshot } from '../src/protocol';

export const profilePart = (snapshot: Snapshot): unknown => (void snapshot, nothing);
