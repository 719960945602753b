// Which models are set. Keys are in this file, so only its owner can read it.
import * as z from 'zod';
import type { Home } from '../platform/home';
import { readJson } from '../platform/json';
import { replaceFile } from '../platform/replace';
import { digest } from '../platform/text';
import { ModelUse } from '../protocol';
import type { ModelRole } from './model';

const Endpoint = z.object({ provider: z.literal('endpoint'), url: z.url({ protocol: /^https?$/ }), model: z.string(), key: z.string().optional() });
export type Endpoint = z.infer<typeof Endpoint>;

const AgentModel = z.object({
  provider: z.literal('agent'),
  agent: z.string(),
  model: z.string().optional(),
  /** What leads the agent's program to the user's login. The monitor's own environment is clean. */
  environment: z.record(z.string(), z.string()),
});
export type AgentModel = z.infer<typeof AgentModel>;

const EditorModel = z.object({ provider: z.literal('editor'), vendor: z.string(), model: z.string() });

const Model = z.discriminatedUnion('provider', [Endpoint, AgentModel, EditorModel]);
export type Model = z.infer<typeof Model>;

const ModelSettings = z.looseObject({
  use: ModelUse.default('on'),
  /** Tokens a day. */
  budget: z.number().nonnegative().default(500_000),
  local: Model.optional(),
  judge: Model.optional(),
  /** Whether it passed, by role and model. */
  calibrations: z.record(z.string(), z.boolean()).default({}),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

export const NO_MODELS = ModelSettings.parse({});

export const modelsFile = (home: Home): string => home.at('models.json');

export const readModels = (home: Home): ModelSettings => readJson(modelsFile(home), ModelSettings);

export function updateModels(home: Home, change: Partial<ModelSettings>): void {
  home.create();
  replaceFile(modelsFile(home), `${JSON.stringify({ ...readModels(home), ...change }, null, 2)}\n`, 0o600);
}

/** A new key or login leaves it the same model. */
export const idOf = (role: ModelRole, model: Model): string =>
  `${role}:${digest(JSON.stringify([model.provider, 'url' in model ? model.url : 'agent' in model ? model.agent : model.vendor, model.model]))}`;

/** `undefined` until the role's present model has been calibrated. */
export function calibrationOf(settings: ModelSettings, role: ModelRole): boolean | undefined {
  const { [role]: model, calibrations } = settings;
  return model && calibrations[idOf(role, model)];
}

export function recordCalibration(home: Home, role: ModelRole, model: Model, passed: boolean): void {
  updateModels(home, { calibrations: { ...readModels(home).calibrations, [idOf(role, model)]: passed } });
}
