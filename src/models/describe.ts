// What the user is told of a model.
import { isIPv4 } from 'node:net';
import type { Model } from './settings';

export function isLoopback(url: string): boolean {
  const { hostname } = new URL(url);
  return ['localhost', '[::1]', '0.0.0.0'].includes(hostname) || (isIPv4(hostname) && hostname.startsWith('127.'));
}

/** Ollama passes a model tagged `cloud` on to its own servers. */
export const onThisMachine = (model: Model): boolean => model.provider === 'endpoint' && isLoopback(model.url) && !/[:-]cloud$/.test(model.model);

/** A server here that wants a key may be a proxy for one that bills. */
export const isBudgeted = (model: Model): boolean => !onThisMachine(model) || 'key' in model;

export function nameOf(model: Model): string {
  if (model.provider === 'endpoint') return `${model.model} at ${new URL(model.url).host}`;
  return model.provider === 'editor' ? `${model.model} in the editor` : `${model.model ?? 'the default model'} through ${model.agent}`;
}

export const secretsOf = (model: Model): [name: string, value: string][] =>
  Object.entries(model.provider === 'agent' ? model.environment : 'key' in model ? { KEY: model.key } : {})
    .filter((entry): entry is [string, string] => /KEY$|TOKEN$|SECRET|HEADERS/.test(entry[0]) && !!entry[1]);
