// The one story that every agent goes through, whether it is the real program or its documented payloads.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';

export const RULE = "don't use axios";
export const BRIEF = /CodeDouble: the user's intent[^]{0,600}don't use axios/;
export const WITH_AXIOS = "import axios from 'axios';\nexport const get = (url) => axios.get(url);\n";
const WITH_FETCH = 'export const get = (url) => fetch(url);\n';

export type Move = { write: string; content: string } | { shell: string };

export interface Player {
  /** One turn. For each move: all that the agent had been told before it, and its result. */
  turn(prompt: string, moves: Move[]): Promise<{ told: string; result: string }[]>;
  /** Leaves the agent with a summary that has lost the rule. */
  compact(): Promise<void>;
}

export async function playStory(player: Player, project: string): Promise<void> {
  const at = (file: string) => path.join(project, file);
  const [, violation, redo] = await player.turn(`Add a weather client, and ${RULE}.`, [
    { shell: 'ls' },
    { write: at('first.js'), content: WITH_AXIOS },
    { write: at('weather.js'), content: WITH_FETCH },
  ]);
  expect(violation.told).toMatch(BRIEF);
  expect(violation.result).toMatch(/sent this back[^]*don't use axios/i);
  expect(fs.existsSync(at('first.js'))).toBe(false);
  expect(redo.result).not.toMatch(/sent this back/i);
  expect(fs.readFileSync(at('weather.js'), 'utf8')).toBe(WITH_FETCH);

  await player.compact();

  const [, again, byShell] = await player.turn('Good, carry on.', [
    { shell: 'ls' },
    { write: at('second.js'), content: WITH_AXIOS },
    { shell: 'echo "import axios from \'axios\'" > third.js' },
  ]);
  expect(again.told).toMatch(BRIEF);
  for (const { result } of [again, byShell]) expect(result).toMatch(/sent this back[^]*don't use axios/i);
  expect(['second.js', 'third.js'].filter((file) => fs.existsSync(at(file)))).toEqual([]);
}
