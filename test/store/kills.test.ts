import { expect, test } from 'vitest';
import { killUntil } from '../../bench/kills';

test('kill -9 loses no acknowledged rule and undoes no purge, inside a compaction or a save too', { timeout: 300_000 }, async () => {
  const tally = await killUntil(({ kills, compaction, databaseSave, purges }) => kills >= 30 || (kills >= 4 && compaction * databaseSave * purges > 0), 7, 400);
  expect(tally.faults).toEqual([]);
  for (const name of ['compaction', 'databaseSave', 'rules', 'purges'] as const) expect(tally[name], name).toBeGreaterThan(0);
});
