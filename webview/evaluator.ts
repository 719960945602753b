import { nothing } from 'lit';
import type { Snapshot } from '../src/protocol';

export const evaluatorPart = (snapshot: Snapshot): unknown => (void snapshot, nothing);
