// The cold start, as the command line and the editor both run it.
import type { Home } from '../../platform/home';
import { count } from '../../platform/text';
import type { Answers } from '../../protocol';
import type { Watching } from '../../taste/history/commits';
import { MAX_COMMITS, mine } from '../../taste/history/mine';
import { precedentsOf, summaryOf } from '../../taste/history/precedents';
import { type Answer, answerId, resolved, type Situation, situationsOf } from '../../taste/history/situations';
import { type Ask, askerOf } from './start';

export type Learned = ReturnType<typeof summaryOf> & Answers['keepLessons'];
export type Offered = Situation & { answer?: Answer };

const RECENT_COMMITS = 1000;
export const TOO_SHORT = 'This repository has no commits to draw situations from.';

export class ColdStart {
  private readonly ask: Ask;

  constructor(home: Home, private readonly folder: string) {
    this.ask = askerOf(home);
  }

  /** Nothing is kept unless it runs to its end. */
  async learn(watching: Watching, limit = MAX_COMMITS): Promise<Learned> {
    // It refuses in a folder that is off, before any of it is read.
    await this.ask('bootstrapped', { folder: this.folder });
    const mined = await mine(this.folder, limit, watching);
    const precedents = await precedentsOf(mined, watching);
    watching.signal.throwIfAborted();
    return { ...summaryOf(mined), ...await this.ask('keepLessons', { folder: this.folder, origin: 'history', precedents }) };
  }

  async offer(watching: Watching): Promise<{ situations: Offered[]; resolve: (situation: Offered, answer: Answer) => Promise<void> }> {
    const { folder } = this;
    const outcomes = await this.ask('bootstrapped', { folder });
    const mined = await mine(folder, RECENT_COMMITS, watching);
    const answers: Record<string, Answer> = { good: 'fine', bad: 'avoid' };
    return {
      situations: (await situationsOf(mined)).map((each) => ({ ...each, answer: answers[outcomes[answerId(mined.project, each)] ?? ''] })),
      resolve: async (situation, answer) => {
        await this.ask('keepLessons', { folder, origin: 'bootstrap', precedents: [resolved(mined.project, situation, answer)] });
        situation.answer = answer;
      },
    };
  }
}

export const learnedLine = ({ commits, reverts, fixups, replacements, precedents, added }: Learned): string => (commits === 0
  ? 'This repository has no commits yet.'
  : `Read ${count(commits, 'commit')}: ${count(reverts, 'revert')}, ${count(fixups, 'fix-up')} and ${count(replacements, 'recurring replacement')}. `
    + `${count(precedents, 'precedent')} kept, ${added} new.`);

export const answeredLine = (situations: readonly Offered[]): string =>
  `${situations.filter(({ answer }) => answer).length} of ${count(situations.length, 'situation')} answered. Each answer is a precedent of your own.`;
