/** Every value is a count, or a duration in milliseconds. */
export interface ClaimsReport {
  /** Ends of turns that were held, and that would have been in shadow mode. */
  holds: number;
  shadowHolds: number;
  /** The holds that had each reason. One may have several. */
  reasons: { claim: number; due: number; judge: number };
  /** Failures that were still red at the end of a turn. */
  failures: { red: number; overdue: number; green: number; medianToGreenMs: number; longestToGreenMs: number };
}
