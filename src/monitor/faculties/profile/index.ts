import type { Standpoint } from '../../../intent/session';
import type { ProfileAnswers, ProfileView, ProfileReport } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Profile implements Faculty {
  readonly handlers: Handlers<keyof ProfileAnswers> = { profileStep: () => ({ done: '' }) };

  constructor(readonly monitor: Monitor) {}

  view(standpoint: Standpoint): ProfileView | undefined {
    return void standpoint;
  }

  report(project: string): ProfileReport {
    return (void project, {});
  }

  close(): void {}
}
