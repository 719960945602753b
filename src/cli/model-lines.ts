import { count } from '../platform/text';
import type { ModelsView } from '../protocol';
import { modelLine, spendingLine } from '../wording/setup';

export const modelLines = (view?: ModelsView): string[] =>
  (view?.models.length ? [`Models: ${view.use}. ${spendingLine(view)}`, ...view.models.map((model) => `  ${modelLine(model)}`)] : []);

export const spendingLines = (view?: ModelsView): string[] =>
  view?.spending.map(({ role, purpose, calls, tokens }) => `  Today's ${purpose} (${role}): ${count(calls, 'call')}, ${count(tokens, 'token')}`) ?? [];
