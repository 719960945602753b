// A project is a path, which differs between machines. A place is what tells it apart wherever it is.
import path from 'node:path';
import * as z from 'zod';
import { Git } from '../../platform/git';
import { checkoutOf } from '../../platform/project';
import { digest } from '../../platform/text';

const RECENT = 100;
const MAX_REMOTES = 20;

export const Place = z.object({
  id: z.string().regex(/^\w{1,40}$/),
  path: z.string().max(4096),
  /** Host and path, with no scheme, user, password, port or query. */
  remotes: z.array(z.string().max(500)).max(MAX_REMOTES),
  /** A shallow clone does not know it. */
  root: z.string().max(64).optional(),
  /** The latest commits, newest first. */
  recent: z.array(z.string().max(64)).max(RECENT),
});
export type Place = z.infer<typeof Place>;

/** `undefined` for a remote that is a folder, which does not travel. */
export function remoteOf(url: string): string | undefined {
  const full = url.includes('://') ? url : url.replace(/^([^/\\:]{2,}):(?!:)\/?/, 'ssh://$1/');
  const { hostname, pathname = '' } = full.includes('://') && URL.canParse(full) ? new URL(full) : {} as Partial<URL>;
  return hostname ? `${hostname}${pathname.replace(/\/$/, '').replace(/\.git$/, '')}`.toLowerCase().slice(0, 500) : undefined;
}

async function historyOf(project: string): Promise<Omit<Place, 'id' | 'path'>> {
  const git = await Git.open(project);
  // A repository with no commit, or no remote, answers with a failure.
  const lines = async (...args: string[]): Promise<string[]> => (await git.text(args).catch(() => '')).split('\n').filter(Boolean);
  const [urls, [shallow], [root], recent] = await Promise.all([
    lines('config', '--local', '--get-regexp', String.raw`^remote\..*\.url$`),
    lines('rev-parse', '--is-shallow-repository'),
    lines('rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'),
    lines('rev-list', `--max-count=${RECENT}`, 'HEAD', '--'),
  ]);
  // Two projects made from one template may both keep it as a second remote.
  const origins = urls.filter((line) => line.startsWith('remote.origin.url '));
  const remotes = (origins.length > 0 ? origins : urls).flatMap((line) => remoteOf(line.slice(line.indexOf(' ') + 1)) ?? []).slice(0, MAX_REMOTES);
  return { remotes, root: shallow === 'true' ? undefined : root, recent: recent.map((commit) => commit.slice(0, 12)) };
}

export async function placeOf(project: string): Promise<Place> {
  const checkout = checkoutOf(project);
  const known = checkout.gitDir && checkout.project === project ? await historyOf(project).catch(() => undefined) : undefined;
  return { id: digest(`${project} ${known?.root}`), path: project, remotes: [], recent: [], ...known };
}

export const nameOf = (place: Place): string => path.win32.basename(place.path);

const [UNRELATED, BY_HISTORY, BY_NAME, BY_REMOTE, BY_PATH] = [0, 1, 2, 3, 4];

/** A root commit alone proves little, as forks and all that were cloned from one template share it. */
function likeness(theirs: Place, ours: Place): number {
  if (theirs.root && ours.root && theirs.root !== ours.root) return UNRELATED;
  const sameRoot = theirs.root !== undefined && theirs.root === ours.root;
  const sameRemote = theirs.remotes.some((remote) => ours.remotes.includes(remote));
  if (theirs.remotes.length > 0 && ours.remotes.length > 0 && !sameRemote) return UNRELATED;
  if (theirs.path === ours.path && (sameRoot || sameRemote || theirs.recent.length === 0)) return BY_PATH;
  if (sameRemote) return BY_REMOTE;
  if (sameRoot && nameOf(theirs) === nameOf(ours)) return BY_NAME;
  return theirs.recent.includes(ours.recent[0] ?? '') || ours.recent.includes(theirs.recent[0] ?? '') ? BY_HISTORY : UNRELATED;
}

/** By the id of a file's place, the project here that it is. Each must be the other's best match, and where history alone speaks, its only one. */
export function paired(theirs: readonly Place[], ours: readonly Place[]): Map<string, string> {
  const pairs = ours.flatMap((here) => {
    const scored = theirs.map((place) => ({ place, here, score: likeness(place, here) }));
    const best = Math.max(BY_HISTORY, ...scored.map(({ score }) => score));
    const likest = scored.filter(({ score }) => score === best);
    return best === BY_HISTORY && likest.length > 1 ? [] : likest;
  });
  // Of equals, the first of ours wins.
  return new Map(pairs.sort((a, b) => b.score - a.score).reverse().map(({ place, here }) => [place.id, here.path]));
}
