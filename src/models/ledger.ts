import * as z from 'zod';
import { readText } from '../platform/files';
import type { Home } from '../platform/home';
import { replaceFile } from '../platform/replace';
import { ModelRole, type ModelsView, Spending } from '../protocol';
import { isBudgeted, nameOf, onThisMachine } from './describe';
import { calibrationOf, type ModelSettings } from './settings';

const DAYS_KEPT = 90;
const Days = z.record(z.string(), z.array(Spending));
type Days = z.infer<typeof Days>;

/** The user's own date: the budget starts again at their midnight. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Calls and tokens by day, role and purpose. It has a file to itself, so that `status` can read it with no monitor. */
export class Ledger {
  private readonly file: string;
  private loaded?: Days;

  constructor(home: Home) {
    this.file = home.at('model-usage.json');
  }

  private get days(): Days {
    try {
      return this.loaded ??= Days.parse(JSON.parse(readText(this.file) ?? '{}'));
    } catch {
      return this.loaded = {};
    }
  }

  get spending(): Spending[] {
    return this.days[today()] ?? [];
  }

  total(of: keyof ModelsView['today']): number {
    return this.spending.reduce((sum, row) => sum + row[of], 0);
  }

  add(role: ModelRole, purpose: string, tokens: number, budgeted: boolean): void {
    const rows = (this.days[today()] ??= []);
    let row = rows.find((each) => each.role === role && each.purpose === purpose);
    if (!row) rows.push(row = { role, purpose, calls: 0, tokens: 0, budgeted: 0 });
    row.calls++;
    row.tokens += tokens;
    if (budgeted) row.budgeted += tokens;
    for (const old of Object.keys(this.days).slice(0, -DAYS_KEPT)) delete this.days[old];
    try {
      replaceFile(this.file, JSON.stringify(this.days));
    } catch {
      // The count in memory still holds the budget, and the store reports a folder that cannot be written.
    }
  }

  view(settings: ModelSettings): ModelsView {
    const models = ModelRole.options.flatMap((role): ModelsView['models'] => {
      const [model, passed] = [settings[role], calibrationOf(settings, role)];
      const calibration = passed === undefined ? undefined : passed ? 'passed' : 'failed';
      return model ? [{ role, name: nameOf(model), onThisMachine: onThisMachine(model), budgeted: isBudgeted(model), calibration }] : [];
    });
    const sums = { calls: this.total('calls'), tokens: this.total('tokens'), budgeted: this.total('budgeted') };
    return { use: settings.use, budget: settings.budget, models, today: sums, spending: this.spending };
  }
}
