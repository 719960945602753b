import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { messageOf, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { oneLine } from '../platform/text';
import { type Answers, ModelRole, type ModelsView, type ModelUse, type Prompt } from '../protocol';
import { redactAndClip } from '../store/redact';
import { isBudgeted, nameOf, secretsOf } from './describe';
import { Ledger } from './ledger';
import { Line } from './line';
import type { Question } from './model';
import { answerIn, promptOf, withoutThinking } from './prompt';
import { Fault, PATIENCE_MS, type Provider, TooLong } from './provider';
import { calibrationOf, idOf, type Model, type ModelSettings, modelsFile, NO_MODELS, readModels } from './settings';
import { Windows } from './windows';

const CHARACTERS_PER_TOKEN = 4;
const CALIBRATE = 'calibrate';
/** One late verdict may be chance. */
const MAX_LATENESS = 2;

const TEST: Question<{ ready: boolean }> = {
  purpose: 'test',
  instructions: 'This is a test of the connection. Say that you are ready.',
  data: { test: true },
  answer: z.object({ ready: z.boolean() }),
};

/** A server's own words may repeat the key. */
function sentenceOf(role: ModelRole, model: Model, { message }: Fault): string {
  const clause = redactAndClip(oneLine(secretsOf(model).reduce((text, [, secret]) => text.replaceAll(secret, '[redacted]'), message)), 300);
  return `The ${role} model, ${nameOf(model)}, ${clause.replace(/\.$/, '')}.`;
}

export class Models {
  /** A window that opens may have the model that the others lacked. */
  readonly windows = new Windows(() => this.inUse.forEach(([, model]) => model.provider === 'editor' && this.lineTo(model).succeeded()));
  closed = false;
  private readonly ledger: Ledger;
  private readonly lines = new WeakMap<Model, Line>();
  private readonly calls = new Set<AbortController>();
  private read: { stamp?: string; settings: ModelSettings; problem?: string } = { settings: NO_MODELS };

  constructor(private readonly home: Home, private readonly onChange: () => void, private readonly patience = PATIENCE_MS) {
    this.ledger = new Ledger(home);
  }

  get use(): ModelUse {
    return this.settings.use;
  }

  get view(): ModelsView | undefined {
    return this.inUse.length > 0 ? this.ledger.view(this.settings) : undefined;
  }

  /** Each goes with the next good answer, or when the model's settings change. */
  get problems(): string[] {
    const faults = this.use === 'off' ? [] : this.inUse.flatMap(([role, model]) => {
      const { fault } = this.lineTo(model);
      if (this.overBudget(model)) return [`The ${role} model has used today's budget, and rests until midnight. Exact checks go on.`];
      return fault ? [`${sentenceOf(role, model, fault)} Exact checks go on.`] : [];
    });
    return this.read.problem ? [this.read.problem] : faults;
  }

  has(role: ModelRole): boolean {
    return this.settings[role] !== undefined;
  }

  /** It changes when another model takes the role. */
  idOf(role: ModelRole): string | undefined {
    const model = this.settings[role];
    return model && idOf(role, model);
  }

  /** One is set up, switched on, within the budget and not backing off. It costs a hook next to nothing. */
  ready(role: ModelRole): boolean {
    const model = this.settings[role];
    return model !== undefined && this.mayAsk(model) && !this.lineTo(model).full;
  }

  /** Its word may block: a judge that has not failed `calibrate`, or a local model that has passed. */
  trusted(role: ModelRole): boolean {
    const { settings } = this;
    return settings[role] !== undefined && (calibrationOf(settings, role) ?? role === 'judge');
  }

  /** Waiting for it has been in vain of late. */
  lags(role: ModelRole): boolean {
    const model = this.settings[role];
    return model !== undefined && this.lineTo(model).lateness >= MAX_LATENESS;
  }

  clock(role: ModelRole, inTime: boolean): void {
    const model = this.settings[role];
    const line = model && this.lineTo(model);
    if (line) line.lateness = inTime ? 0 : line.lateness + 1;
  }

  /** Never rejects. `undefined` after a fault, which the status then names, or once the question is no longer `wanted`. `cancel` ends a call under way. */
  async ask<T>(role: ModelRole, question: Question<T>, wanted = (): boolean => true, cancel?: AbortSignal): Promise<T | undefined> {
    const model = this.settings[role];
    if (!model || !this.ready(role)) return undefined;
    // While a question waits its turn, the user may switch models off, remove this one or purge the words.
    const stands = (): boolean => this.settings[role] === model && this.mayAsk(model) && wanted();
    return this.lineTo(model).inTurn(async () => (stands() ? this.put(role, model, question, stands, cancel) : undefined));
  }

  /** The user asked for it, so it is made whatever the switch, the budget and the back-off say. */
  async test(role: ModelRole, cancel?: AbortSignal): Promise<Answers['testModel']> {
    const model = this.settings[role];
    if (!model) throw new Error(this.read.problem ?? `No ${role} model is set.`);
    const began = performance.now();
    await this.put(role, model, TEST, undefined, cancel);
    cancel?.throwIfAborted();
    const { fault } = this.lineTo(model);
    const took = ((performance.now() - began) / 1000).toFixed(1);
    return { works: !fault, said: fault ? sentenceOf(role, model, fault) : `The ${role} model, ${nameOf(model)}, answered in ${took} s.` };
  }

  /** One call of `calibrate`, which the user asked for, and which must not use up the day's budget. A botched answer is an empty one. */
  async calibrate(role: ModelRole, prompt: Prompt): Promise<string> {
    const model = this.settings[role];
    if (!model) throw new Error(`No ${role} model is set.`);
    try {
      return await this.call(role, model, CALIBRATE, prompt, AbortSignal.timeout(this.patience));
    } catch (error) {
      if (error instanceof Fault && error.kind === 'question') return '';
      throw new Error(sentenceOf(role, model, error instanceof Fault ? error : new Fault('service', `failed: ${messageOf(error)}`)), { cause: error });
    } finally {
      this.onChange();
    }
  }

  close(): void {
    this.closed = true;
    for (const call of this.calls) call.abort();
  }

  /** Read again when the file changes. A model that is unchanged stays the same object, and so keeps its line. */
  private get settings(): ModelSettings {
    const stat = statOf(modelsFile(this.home));
    const stamp = stat && `${stat.ino} ${stat.size} ${stat.mtimeMs}`;
    if (stamp === this.read.stamp) return this.read.settings;
    try {
      const settings = readModels(this.home);
      const known = [this.read.settings.local, this.read.settings.judge, settings.local, settings.judge];
      for (const role of ModelRole.options) settings[role] = known.find((each) => isDeepStrictEqual(each, settings[role]));
      this.read = { stamp, settings };
    } catch (error) {
      this.read = { stamp, settings: NO_MODELS, problem: `No model is used. ${messageOf(error)}` };
    }
    return this.read.settings;
  }

  private get inUse(): [ModelRole, Model][] {
    const { settings } = this;
    return ModelRole.options.flatMap((role): [ModelRole, Model][] => (settings[role] ? [[role, settings[role]]] : []));
  }

  private overBudget(model: Model): boolean {
    return isBudgeted(model) && this.ledger.total('budgeted') >= this.read.settings.budget;
  }

  private mayAsk(model: Model): boolean {
    const reachable = model.provider !== 'editor' || this.windows.any;
    return !this.closed && this.read.settings.use !== 'off' && reachable && !this.overBudget(model) && !this.lineTo(model).paused;
  }

  private lineTo(model: Model): Line {
    const line = this.lines.get(model) ?? new Line(this.providerOf(model));
    this.lines.set(model, line);
    return line;
  }

  /** A provider's code is loaded with its first call. */
  private providerOf(model: Model): Provider {
    if (model.provider === 'editor') return this.windows.provider(model.vendor, model.model);
    let loaded: Promise<Provider> | undefined;
    const load = async (): Promise<Provider> =>
      (model.provider === 'endpoint' ? (await import('./endpoint')).endpoint(model) : (await import('./agent-cli')).agentCli(model, this.home));
    return async (prompt, signal) => (await (loaded ??= load()))(prompt, signal);
  }

  private async call(role: ModelRole, model: Model, purpose: string, prompt: Prompt, signal: AbortSignal): Promise<string> {
    const spend = (replied: number, counted?: number): void => {
      const estimate = Math.ceil((prompt.instructions.length + prompt.data.length + replied) / CHARACTERS_PER_TOKEN);
      if (!this.closed) this.ledger.add(role, purpose, counted || estimate, isBudgeted(model) && purpose !== CALIBRATE);
    };
    const { text, tokens } = await this.lineTo(model).provider(prompt, signal).catch((error: unknown) => {
      // A server bills for a call that we gave up on.
      if (signal.aborted || error instanceof TooLong) spend(0);
      throw error;
    });
    spend(text.length, tokens && tokens.input + tokens.output);
    return withoutThinking(text);
  }

  private async put<T>(role: ModelRole, model: Model, question: Question<T>, stands = (): boolean => true, cancel?: AbortSignal): Promise<T | undefined> {
    const [line, call] = [this.lineTo(model), new AbortController()];
    const timer = setTimeout(() => call.abort(), this.patience).unref();
    const signal = cancel ? AbortSignal.any([call.signal, cancel]) : call.signal;
    this.calls.add(call);
    try {
      const prompt = promptOf(question);
      const once = (): Promise<string> => this.call(role, model, question.purpose, prompt, signal);
      const first = await once();
      if (!first && !stands()) return undefined;
      const text = first || await once();
      if (!text) throw new Fault('question', 'sent an empty reply twice');
      const answer = answerIn(text, question.answer);
      line.succeeded();
      return answer;
    } catch (error) {
      if (cancel?.aborted) return undefined;
      if (call.signal.aborted) line.failed(new Fault('service', `did not answer within ${this.patience / 1000} s`));
      else line.failed(error instanceof Fault ? error : new Fault('service', `failed: ${messageOf(error)}`));
      return undefined;
    } finally {
      clearTimeout(timer);
      this.calls.delete(call);
      this.onChange();
    }
  }
}
