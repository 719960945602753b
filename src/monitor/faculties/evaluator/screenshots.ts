import fs from 'node:fs';
import type { Home } from '../../../platform/home';
import { clip } from '../../../platform/text';
import type { Evaluation, Round } from '../../../protocol';
import type { Screenshot } from '../../../review/evaluator/using';

export const screenshotFolder = (home: Home, ...parts: string[]): string => home.at('screenshots', ...parts);

/** For the evaluation's next round. */
export function saveScreenshots(home: Home, { id, rounds }: Evaluation, screenshots: readonly Screenshot[]): Round['screenshots'] {
  return screenshots.map(({ did, image }, index) => {
    const file = `${id}/${rounds.length + 1}-${index + 1}.jpg`;
    fs.mkdirSync(screenshotFolder(home, id), { recursive: true, mode: 0o700 });
    fs.writeFileSync(screenshotFolder(home, file), image, { encoding: 'base64', mode: 0o600 });
    return { file, did: clip(did, 120) };
  });
}

export const removeScreenshots = (home: Home, { id }: Evaluation): void => fs.rmSync(screenshotFolder(home, id), { recursive: true, force: true });
