// Kills the monitor with SIGKILL while agents talk to it, and looks for what was acknowledged and then lost. After a build:
//   npx tsx bench/kills.ts [KILLS] [SEED]
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ask } from '../src/monitor/clients/client';
import { withMonitor } from '../src/monitor/clients/start';
import { Home } from '../src/platform/home';
import { Conversation, User } from '../test/support/user';
import { fillStore } from './large-store';

const TALKERS = 3;
/** A file is replaced through a draft, so a draft that is left behind shows where a kill landed. */
const DRAFTS = { compaction: /^records\.jsonl\.\d+$/, eventRewrite: /^events-\d+\.jsonl\.\d+$/, databaseSave: /^codedouble\.db\.\d+$/ };
type Phase = keyof typeof DRAFTS;
/** These last milliseconds, so half of the kills wait for one to begin. */
const AIMS: (Phase | undefined)[] = ['compaction', 'databaseSave', undefined, 'eventRewrite', undefined, undefined];

const block = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export interface Tally extends Record<Phase, number> {
  kills: number;
  rules: number;
  purges: number;
  /** A rule that was lost, a purged one that came back, or a problem in the status. */
  faults: string[];
}

class Trial {
  readonly tally: Tally = { kills: 0, compaction: 0, eventRewrite: 0, databaseSave: 0, rules: 0, purges: 0, faults: [] };
  private readonly home: Home;
  private readonly folders: string[];
  private readonly kept = new Map<Conversation, string[]>();
  private readonly purged: string[] = [];
  private names = 0;

  constructor(private readonly user: User, private readonly project: string) {
    this.home = new Home(user.folder);
    this.folders = [user.folder, path.join(user.folder, 'journal')];
  }

  async round(aim: Phase | undefined, share: number): Promise<void> {
    const { monitor: { pid }, problems } = await this.status();
    this.tally.faults.push(...problems);
    const [before, killed] = [this.files(), new AbortController()];
    const talkers = Array.from({ length: TALKERS }, () => new Conversation(this.user, this.project));
    const work = Promise.all([...talkers.map((talker) => this.state(talker, killed.signal)), this.purge(killed.signal)]);
    await (aim ? this.haltIn(aim, pid, share * 2) : sleep(share * 600));
    process.kill(pid, 'SIGKILL');
    killed.abort();
    await sleep(20);
    const left = this.files().filter((name) => !before.includes(name));
    for (const [phase, draft] of Object.entries(DRAFTS)) if (left.some((name) => draft.test(name))) this.tally[phase as Phase]++;
    this.tally.kills++;
    await work;
    await this.verify(talkers);
  }

  /** The successor has read all of this from the disk. */
  async verify(talkers = [...this.kept.keys()]): Promise<void> {
    for (const talker of talkers) {
      const { anchors } = await this.request(() => ask(this.home, 'snapshot', { folder: this.project, session: `claude:${talker.id}` }));
      const isKnown = (name: string): boolean => anchors.some(({ quote }) => quote.includes(name));
      this.tally.faults.push(...(this.kept.get(talker) ?? []).filter((name) => !isKnown(name)).map((name) => `lost: ${name}`));
      this.tally.faults.push(...this.purged.filter(isKnown).map((name) => `came back: ${name}`));
    }
  }

  leftInFiles(): string[] {
    const stored = Object.values(this.user.stored()).join();
    return this.purged.filter((name) => stored.includes(name)).map((name) => `still in a file: ${name}`);
  }

  private request<T>(attempt: () => Promise<T | undefined>): Promise<T> {
    return withMonitor(this.home, 30_000, attempt, () => this.user.env);
  }

  private status() {
    return this.request(() => ask(this.home, 'status', {}));
  }

  private files(): string[] {
    return this.folders.flatMap((folder) => fs.readdirSync(folder));
  }

  /** Returns with the monitor halted inside that phase. Where it was too late, it waits for the next. */
  private async haltIn(phase: Phase, pid: number, afterMs: number): Promise<void> {
    const over = new AbortController();
    await new Promise((resolve) => {
      for (const folder of this.folders) {
        fs.watch(folder, { signal: over.signal }, (_, name) => {
          if (!name || over.signal.aborted || !DRAFTS[phase].test(name) || !fs.existsSync(path.join(folder, name))) return;
          block(afterMs);
          process.kill(pid, 'SIGSTOP');
          block(2);
          if (fs.existsSync(path.join(folder, name))) resolve(over.abort());
          else process.kill(pid, 'SIGCONT');
          afterMs /= 2;
        });
      }
      sleep(10_000, undefined, { signal: over.signal }).then(resolve, resolve);
    });
    over.abort();
  }

  private async state(talker: Conversation, killed: AbortSignal): Promise<void> {
    const kept: string[] = [];
    this.kept.set(talker, kept);
    while (!killed.aborted && kept.length < 8) {
      const name = `kept${this.names++}/`;
      if ((await talker.say(`For this task, don't touch ${name}.`)).context) this.tally.rules += Math.sign(kept.push(name));
      await sleep(60);
    }
  }

  /** A purge rewrites events, compacts the journal and saves the database. */
  private async purge(killed: AbortSignal): Promise<void> {
    const talker = new Conversation(this.user, this.project);
    while (!killed.aborted) {
      const name = `gone${this.names++}/`;
      await talker.answer(`You said: Never touch ${name}.`);
      const id = /\ba[a-z\d]{5}\b/.exec((await talker.say(`Double: remember Never touch ${name}.`)).notice ?? '')?.[0];
      if (id && (await talker.say(`Double: purge ${id}`)).notice?.includes('Purged')) this.tally.purges = this.purged.push(name);
    }
  }
}

export async function killUntil(isEnough: (tally: Tally) => boolean, seed: number, events: number): Promise<Tally> {
  const user = new User();
  try {
    const project = user.repo();
    await fillStore(user, project, { events, anchors: 3 });
    const trial = new Trial(user, project);
    for (let round = 0; !isEnough(trial.tally); round++) {
      const [share = 0] = fc.sample(fc.noBias(fc.nat(1000)), { seed: seed + round, numRuns: 1 });
      await trial.round(AIMS[round % AIMS.length], share / 1000);
    }
    user.run('stop');
    await trial.verify();
    return { ...trial.tally, faults: [...trial.tally.faults, ...trial.leftInFiles()] };
  } finally {
    user.leave();
  }
}

if (process.argv[1]?.endsWith('kills.ts')) {
  const [kills = 200, seed = 1] = process.argv.slice(2).map(Number);
  void killUntil((tally) => tally.kills >= kills, seed, 3000).then((tally) => {
    console.log(tally);
    process.exitCode = Math.sign(tally.faults.length);
  });
}
