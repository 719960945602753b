// Which project here a file's place is. Until that is known, its records wait under a name that no folder has.
import * as z from 'zod';
import { offBy } from '../../../platform/settings';
import type { Table } from '../../../store/table';
import { paired, Place, placeOf } from '../../../taste/portable/places';
import type { Monitor } from '../../monitor';

const ELSEWHERE = 'elsewhere:';

/** `project` is where it was found here. */
const Imported = Place.extend({ project: z.string().optional() });

export const waitingName = (id: string): string => `${ELSEWHERE}${id}`;
export const isWaiting = (project: string): boolean => project.startsWith(ELSEWHERE);

export class Projects {
  private readonly imported: Table<z.infer<typeof Imported>>;

  constructor(private readonly monitor: Monitor) {
    this.imported = monitor.store.table('places', Imported, ({ project }) => project ?? ELSEWHERE);
  }

  get waiting(): boolean {
    return this.imported.of(ELSEWHERE).length > 0;
  }

  isOff(project: string | undefined): boolean {
    return Boolean(project) && !isWaiting(project ?? '') && offBy(this.monitor.home, project ?? '') !== undefined;
  }

  /** As it was imported, for one that has not been found here. */
  async placeOf(project: string): Promise<Place> {
    return Place.safeParse(isWaiting(project) && this.imported.get(project.slice(ELSEWHERE.length))).data ?? placeOf(project);
  }

  /** By each place's id, its project or its waiting name. `known` are the projects that the user works in, the likeliest first. */
  async resolve(places: readonly Place[], known: readonly string[]): Promise<Map<string, string>> {
    const ours = [];
    for (const project of places.length > 0 ? new Set(known) : []) if (!isWaiting(project) && !this.isOff(project)) ours.push(await placeOf(project));
    const found = paired(places, ours);
    return new Map(places.map(({ id }) => [id, this.imported.get(id)?.project ?? found.get(id) ?? waitingName(id)]));
  }

  keep(place: Place, project: string): void {
    const record = { ...place, project: isWaiting(project) ? undefined : project };
    if (JSON.stringify(record) !== JSON.stringify(this.imported.get(place.id))) this.imported.put(record);
  }

  follow(from: string, project: string): void {
    for (const place of this.imported.of(from)) this.keep(place, project);
  }

  /** The waiting places that turn out to be this project. Those already found compete too, or a sibling would be taken for it. */
  async recognize(project: string): Promise<Place[]> {
    const here = await placeOf(project);
    const found = paired(this.imported.all(), [here]);
    return this.imported.of(ELSEWHERE).filter(({ id }) => found.has(id));
  }
}
