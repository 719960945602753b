import { InvalidArgumentError } from 'commander';

export const wholeNumberUpTo = (most: number) => (given: string): number => {
  if (!/^[1-9]\d*$/.test(given) || Number(given) > most) throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  return Number(given);
};
