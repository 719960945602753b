import { describe, expect, it } from 'vitest';
import { precision } from '../../src/wording/anchors';
import { ago } from '../../src/wording/common';

const none = { sendBacks: 0, endorsed: 0, fought: 0, allowedOnce: 0, wrong: 0, shadowed: 0 };

describe('wording', () => {
  it.each([
    [{}, ''],
    [{ sendBacks: 1 }, '1 send-back'],
    [{ sendBacks: 5, endorsed: 3, wrong: 1 }, '5 send-backs · 75% precision (3 endorsed, 1 marked wrong)'],
    [{ sendBacks: 2, fought: 1, allowedOnce: 1 }, '2 send-backs · 0% precision (1 fought, 1 allowed once)'],
    [{ shadowed: 2 }, '2 would have been sent back'],
    [{ sendBacks: 2, endorsed: 1, shadowed: 1 }, '2 send-backs · 100% precision (1 endorsed) · 1 would have been sent back'],
  ])('of precision %j', (counts, words) => {
    expect(precision({ ...none, ...counts })).toBe(words);
  });

  it.each([[-5000, 'just now'], [59_000, 'just now'], [150_000, '2 min. ago'], [3 * 86_400_000, '3 days ago']])('of %i ms ago', (elapsed, words) => {
    expect(ago(1e12 - elapsed, 1e12)).toBe(words);
  });
});
