// What an agent asks through the MCP server. None of it can change an anchor or a session.
import { AGENTS } from '../../agents';
import { Brief } from '../../intent/brief';
import { propose } from '../../intent/proposals';
import type { Standpoint } from '../../intent/session';
import { checkoutOf } from '../../platform/project';
import type { Caller, Request } from '../../protocol';
import { redact } from '../../store/redact';
import { isJudging } from '../cascade/trust';
import { inactiveText, whyInactive } from '../inactive';
import type { Monitor } from '../monitor';
import { explain } from './dry-runs';

/** The latest open session in the caller's worktree, and of its agent if that is known. Another's holds and goal are not the caller's. */
function standpointOf(monitor: Monitor, { folder, agent }: Caller): Standpoint {
  const { project, worktree } = checkoutOf(folder);
  return monitor.sessionsOf(project).find((each) => !each.ended && each.worktree === worktree && (!agent || each.agent === agent)) ?? { project, worktree };
}

const tool = <R extends Caller>(work: (monitor: Monitor, standpoint: Standpoint, request: R) => string | Promise<string>) =>
  async (monitor: Monitor, request: R): Promise<string> => {
    const standpoint = standpointOf(monitor, request);
    const inactive = whyInactive(monitor.home, request.folder, standpoint.paused);
    return inactive ? inactiveText(inactive) : redact(`${await work(monitor, standpoint, request)}\n\nProject: ${standpoint.worktree}`);
  };

export const readIntent = tool(({ memory }, standpoint) => Brief.of(memory, standpoint, []).whole() ?? 'CodeDouble holds no intent here yet.');

export const checkAction = tool<Request<'checkAction'>>(async (monitor, standpoint, request) => {
  const { denied, sendBack, excused, inactive } = await explain(monitor, standpoint, request);
  if (inactive) return inactiveText(inactive);
  if (denied) return `This would be sent back, in the words below. Nothing was run or recorded.\n\n${sendBack}`;
  const unasked = isJudging(monitor) ? ['A model judges other anchors when you act. It was not asked.'] : [];
  return ["No check would send this back. That is not the user's permission.", ...excused, ...unasked].join('\n');
});

export const proposeHere = tool<Request<'propose'>>((monitor, standpoint, request) => {
  const { id } = monitor.committing(() => propose(monitor.memory, standpoint, request, AGENTS.find(({ name }) => name === request.agent)?.title));
  return `Noted as your proposal ${id}. It changes no rule. The user can confirm or remove it in CodeDouble's panel, `
    + `or by typing "Double: confirm ${id}" or "Double: forget ${id}".`;
});
