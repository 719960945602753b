import { describe, expect, it } from 'vitest';
import { pair } from '../../src/editor/pairing';

const before = (minutes: number) => 1e12 - minutes * 60_000;
const session = (id: string, started: number, last: number, ended = false) =>
  ({ id, agent: 'claude', title: id, startedAt: before(started), lastAt: before(last), ended });
const picked = { session: 'a', pickedAt: before(2) };

describe('the session shown', () => {
  it.each([
    ['is none while there is none', {}, [], undefined],
    ['is at first the latest', {}, [session('b', 5, 0), session('a', 9, 1)], 'b'],
    ['stays while another is busier', { session: 'a' }, [session('b', 5, 0), session('a', 9, 4)], 'a'],
    ['moves to a live one when it ends', { session: 'a' }, [session('a', 9, 0, true), session('b', 5, 3)], 'b'],
    ['moves on when long idle', { session: 'a' }, [session('b', 1, 0), session('a', 90, 60)], 'b'],
    ['moves to a later one that also ended', { session: 'a' }, [session('b', 2, 1, true), session('a', 9, 5, true)], 'b'],
    ['does not go back to an abandoned one', { session: 'a' }, [session('a', 9, 0, true), session('b', 900, 800)], 'a'],
    ['stays on an ended one that the user picked', picked, [session('b', 5, 0), session('a', 90, 60, true)], 'a'],
    ['leaves the picked one for a session started since', picked, [session('b', 1, 0), session('a', 90, 60, true)], 'b'],
    ['leaves the picked one when it ends', picked, [session('a', 9, 0, true), session('b', 5, 3)], 'b'],
    ['leaves one that no longer exists', picked, [session('b', 5, 0)], 'b'],
  ])('%s', (_, current, sessions, expected) => {
    const next = pair(current, sessions, before(0));
    expect(next.session).toBe(expected);
    // A new object would make the window watch again, and each watch brings another snapshot.
    expect(pair(next, sessions, before(0))).toBe(next);
  });
});
