import * as z from 'zod';

export const ASPECTS = [
  'declaration', 'signature', 'name', 'value', 'exports', 'fields', 'props', 'routes', 'flags', 'env-vars', 'columns', 'css-classes',
  'test-ids', 'messages', 'comments', 'logging', 'version',
] as const;

export type Aspect = (typeof ASPECTS)[number];

/** Something that exists and must stay: "keep the signature of parse", "don't rename response fields", "leave MAX_RETRIES alone". */
export const schema = z.object({
  kind: z.literal('kept'),
  aspect: z.enum(ASPECTS),
  /** Whose; absent for all that exist. */
  symbol: z.string().optional(),
  /** "Exactly as they are": an addition is a change too. */
  exact: z.boolean().optional(),
});
