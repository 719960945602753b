// The spec and the artifact, which are all that the judge gets.
import path from 'node:path';
import { type Anchor, isProposal } from '../../../intent/anchor';
import type { Standpoint } from '../../../intent/session';
import { readText, realPath } from '../../../platform/files';
import type { Home } from '../../../platform/home';
import { liesOff } from '../../../platform/settings';
import { slashed } from '../../../platform/system';
import { clip, oneLine } from '../../../platform/text';
import type { Evaluation, Target } from '../../../protocol';
import { api } from '../../../review/evaluator/artifacts/api';
import { type Artifact, checkedUrl } from '../../../review/evaluator/artifacts/artifact';
import { command } from '../../../review/evaluator/artifacts/command';
import { page } from '../../../review/evaluator/artifacts/page';
import { findBrowser } from '../../../review/evaluator/browser/find';
import { MAX_REQUIREMENTS, REQUIREMENT_LENGTH, specIn, type Unversioned } from '../../../review/evaluator/spec';
import { holdsSecrets, redact } from '../../../store/redact';
import { mayKeepOutput } from '../../events/shell-privacy';
import type { Monitor } from '../../monitor';
import { ownEnvironment } from '../../process/environment';

const MAX_TEXT = 60_000;
const CONSTRAINTS: Anchor['role'][] = ['constraint', 'avoid', 'decision'];

/** It is checked at each reading, since a file can become a link. */
function textOf(home: Home, file: string): string {
  const real = realPath(file);
  if ([file, real].some((each) => holdsSecrets(slashed(each)))) throw new Error(`${file} may hold secrets, so no model is shown it.`);
  if (liesOff(real, home)) throw new Error(`${file} lies in a folder that is switched off.`);
  const text = readText(real);
  if (text === undefined) throw new Error(`${file} cannot be read as text.`);
  if (text.includes('\0')) throw new Error(`${file} cannot be read as text. Save it as plain text in UTF-8.`);
  if (text.length > MAX_TEXT) throw new Error(`${file} has more than ${MAX_TEXT} characters.`);
  return text;
}

export const specFrom = (home: Home, file: string): Unversioned => specIn(file, textOf(home, file));

/** Only what the user has said or confirmed. A rules file is about how to work, and an agent can edit it. */
export function specOfSession(monitor: Monitor, standpoint: Standpoint): Unversioned {
  const own = monitor.memory.inForce(standpoint)
    .filter((anchor) => !isProposal(anchor) && !anchor.borrowed && !['rules-file', 'built-in', 'observed'].includes(anchor.source.kind));
  const said = (roles: Anchor['role'][]): string[] => own.filter(({ role }) => roles.includes(role)).map(({ statement }) => statement);
  const wanted = [...said(['goal']), ...said(['success']), ...said(['failure']).map((signal) => `Must not fail in this way: ${signal}`)];
  if (wanted.length === 0) throw new Error('There is no goal here to evaluate against. Give the agent a task first, or name a spec file.');
  const requirements = [...new Set([...wanted, ...said(CONSTRAINTS)])].slice(0, MAX_REQUIREMENTS)
    .map((text) => ({ text: clip(oneLine(text), REQUIREMENT_LENGTH), constraint: !wanted.includes(text) || undefined }));
  return { requirements };
}

/** The target as it is kept. Throws what would stop a round, so that the user hears of it at once. */
export function checkedTarget(home: Home, { kind, value }: Target, folder: string): Target {
  if (kind === 'command') {
    if (!mayKeepOutput(value, folder)) throw new Error('That command may print secrets or files of a folder that is off, so no model is shown its output.');
    return { kind, value };
  }
  if (kind === 'text') return (textOf(home, path.resolve(folder, value)), { kind, value: path.resolve(folder, value) });
  if (kind === 'page') findBrowser(ownEnvironment());
  return { kind, value: checkedUrl(value) };
}

export function artifactOf(home: Home, { kind, value }: Target, { folder, seconds }: Evaluation, signal: AbortSignal): Artifact {
  const env = ownEnvironment();
  switch (kind) {
    case 'page': return page(value, findBrowser(env), env, signal);
    case 'api': return api(value, signal);
    case 'command': return command(value, { folder, seconds, env }, signal);
    case 'text': return { open: () => Promise.resolve({ did: `read ${path.basename(value)}`, text: redact(textOf(home, value)) }) };
  }
}
