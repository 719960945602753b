// A double in the abstract: counts against a fixed vocabulary, so that no word of the user's can get out.
import * as z from 'zod';
import { ACTS } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import { CONSTRUCTS } from '../../gate/checks/construct';
import { type Anchor, isEnforced } from '../../intent/anchor';
import { isEveryday } from '../conventions';
import { isExplicit, isOwn, type Precedent } from '../precedent';
import { proofOf } from '../proof';

/** Any other name may be a private one. */
const PACKAGES = `
  axios lodash underscore ramda moment dayjs date-fns luxon jquery request node-fetch got uuid chalk dotenv express fastify koa react vue svelte
  next redux mobx zustand rxjs styled-components tailwindcss bootstrap zod yup joi jest mocha vitest chai sinon enzyme cypress playwright puppeteer
  webpack vite prisma sequelize typeorm mongoose knex requests httpx aiohttp numpy pandas polars scipy matplotlib django flask fastapi pydantic attrs
  sqlalchemy celery pytest click typer loguru anyhow thiserror tokio serde reqwest clap chrono lazy_static testify logrus zap gin gorm lombok guava
`.trim().split(/\s+/);

export const VOCABULARY = new Set([
  ...CONSTRUCTS.map((name) => `construct:${name}`), ...ACTS.map((act) => `act:${act}`), ...PACKAGES.map((name) => `dependency:${name}`),
]);

const tasks = z.int().min(0).max(1e6);

/** In how many tasks the user kept a convention, in how many they undid it, and whether a rule of theirs forbids it. */
export const Pattern = z.object({ convention: z.string().max(80), good: tasks, bad: tasks, banned: z.boolean() });
export type Pattern = z.infer<typeof Pattern>;

/** Of the decisions that were passed with confidence and then reviewed, how many the user overrode. */
export const OverrideRecord = z.object({ reviewed: tasks, overridden: tasks })
  .refine(({ reviewed, overridden }) => overridden <= reviewed, 'more are overridden than were reviewed');
export type OverrideRecord = z.infer<typeof OverrideRecord>;

/** The conventions that a check forbids outright. */
export function conventionsBannedBy(check: Check): string[] {
  if (check.kind === 'construct' && !check.near) return [`construct:${check.construct}`];
  if (check.kind === 'act' && !check.targets) return [`act:${check.act}`];
  return check.kind === 'dependency' && check.op === 'use' ? check.names.map((name) => `dependency:${name.toLowerCase()}`) : [];
}

/** Only what the user spoke to, and not a lender or another author of the repository. */
export function patternsOf(precedents: readonly Precedent[], distills: readonly Anchor[] = []): Pattern[] {
  const banned = new Set(distills.filter((anchor) => isEnforced(anchor) && !anchor.within).flatMap(({ checks }) => checks.flatMap(conventionsBannedBy)));
  const seen = new Map([...VOCABULARY].map((convention) => [convention, { good: new Set<string>(), bad: new Set<string>() }]));
  for (const precedent of precedents.filter((each) => isOwn(each) && isExplicit(each) && each.intervention !== 'irreducible')) {
    const { signature, outcome, task, blamed } = precedent;
    for (const convention of signature.conventions) {
      const isBlamed = blamed?.includes(convention);
      // Nearly any change brings some conventions along, and its revert says nothing of those.
      if (outcome === 'bad' && isBlamed === undefined && isEveryday(convention)) continue;
      seen.get(convention)?.[outcome === 'bad' && isBlamed !== false ? 'bad' : 'good'].add(task);
    }
  }
  return [...seen].map(([convention, { good, bad }]) => ({ convention, good: good.size, bad: bad.size, banned: banned.has(convention) }))
    .filter((pattern) => pattern.banned || pattern.good + pattern.bad > 0);
}

export function recordOf(precedents: readonly Precedent[]): OverrideRecord {
  const { reviewed, overridden } = proofOf(precedents.filter(({ reviewed: seen }) => seen), Date.now());
  return { reviewed, overridden };
}
