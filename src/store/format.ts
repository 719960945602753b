/** The version of the journal and the database. Raising it takes a migration, and a fixture of the version before. */
export const FORMAT = 1;

export class NewerStore extends Error {
  constructor(file: string, format: number) {
    super(`${file} was written by a newer CodeDouble (format ${format}; this one reads ${FORMAT}). It was left as it is: please upgrade.`);
  }
}
