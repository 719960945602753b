import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentView, AnchorView, ModelsView, PanelState, SendBackView, SessionView, Snapshot } from '../src/protocol';
import { anchorList } from './anchor-row';
import { button, link, section } from './controls';
import { evaluatorPart } from './evaluator';
import { formingPart, reviewPart } from './forming';
import { holdsPart, unconfirmedPart } from './holds';
import { sendBackCard } from './send-back';
import { FORMING, outcomes, precision } from '../src/wording/anchors';
import { ago, count } from '../src/wording/common';
import { connection, modelLine, spendingLine } from '../src/wording/setup';

const FEW = 5;

const listed = (title: string, anchors: AnchorView[]): unknown => (anchors.length > 0 ? section(title, anchorList(anchors)) : nothing);

/** Pinned first, then the user's own words before rules files, then the built-in anchor. */
const rank = ({ pinned, source }: AnchorView): number => (pinned ? -2 : ['rules-file', 'built-in'].indexOf(source.kind));
const ranked = (anchors: AnchorView[]): AnchorView[] => anchors.toSorted((a, b) => rank(a) - rank(b));

function welcome(agents: AgentView[], trustSteps: string[] = []): TemplateResult {
  const installed = agents.filter((agent) => agent.installed);
  if (installed.length === 0) {
    return html`<div class="welcome">
      <p>CodeDouble remembers what you tell your coding agent, and sends back a change that contradicts it before it lands.</p>
      ${button('Connect Claude Code', { do: 'connect', agent: 'claude' }, 'primary')}
      <p>${link('Connect another agent', { do: 'connect' })}</p>
      <p class="meta">This adds hooks, an MCP server and a Skill to the agent's settings. It needs no model or key, and without one nothing leaves this machine.</p>
    </div>`;
  }
  return html`<div class="welcome">
    <p>No session here yet. Start your agent in this folder, and say a rule as you always would:</p>
    <blockquote>Add a weather client, don't use axios, and leave db/ alone.</blockquote>
    ${installed.map((agent) => html`<p class="meta">${connection(agent)}</p>`)}
    ${trustSteps.map((step) => html`<p class="banner">${step}</p>`)}
    <p class="meta line">${link('Connect another agent', { do: 'connect' })}${link('Run Doctor', { do: 'doctor' })}</p>
  </div>`;
}

function sessionLine(session: SessionView, { agents, sessions }: Snapshot): TemplateResult {
  const agent = agents.find(({ name }) => name === session.agent)?.title ?? session.agent;
  return html`<p class="meta line">
    <span>${agent} · ${session.ended ? 'ended' : 'active'} ${ago(session.lastAt)}</span>
    ${sessions.length > 1 ? link('Switch', { do: 'pickSession' }) : nothing}
  </p>`;
}

function sendBacks({ sendBacks: all, precision: overall }: Snapshot): TemplateResult {
  const cards = (some: SendBackView[]): unknown => repeat(some, ({ id }) => id, (each) => sendBackCard(each, each === all[0]));
  const earlier = all.slice(1);
  const record = precision(overall);
  const breakdown = outcomes(overall);
  return section('Send-backs', html`
    ${all.length > 0 ? cards(all.slice(0, 1)) : html`<p class="meta">None in this session.</p>`}
    ${earlier.length > 0 ? html`<details><summary>${count(earlier.length, 'earlier send-back')}</summary>${cards(earlier)}</details>` : nothing}
    ${record ? html`<p class="meta">In this project: ${record}</p>` : nothing}
    ${breakdown ? html`<p class="meta">Outcomes: ${breakdown}</p>` : nothing}`);
}

function modelsSection(view: ModelsView): TemplateResult {
  return section(view.use === 'on' ? 'Models' : `Models: ${view.use}`, html`
    ${view.models.map((model) => html`<p class="meta">${modelLine(model)}</p>`)}
    <p class="meta line"><span>${spendingLine(view)}</span>${link('Change', { do: 'models' })}</p>`);
}

export function sessionPage(snapshot: Snapshot, { folder, trusted }: PanelState): TemplateResult {
  const session = snapshot.sessions.find(({ id }) => id === snapshot.session);
  const unconnected = !snapshot.agents.some(({ installed }) => installed);
  if (folder === undefined) {
    return html`${unconnected ? welcome([]) : nothing}<p>${trusted ? 'Open a folder' : 'Trust this workspace'} to see its session.</p>`;
  }
  const proposals = snapshot.anchors.filter(({ source }) => source.kind === 'agent');
  const withRole = (role: string): AnchorView[] => snapshot.anchors.filter((anchor) => anchor.role === role);
  const rules = ranked(snapshot.anchors.filter(({ role, source }) =>
    role !== 'goal' && role !== 'todo' && !FORMING[role] && source.kind !== 'agent' && (session || source.kind !== 'built-in')));
  // A rules file can give hundreds, which would bury what was said here.
  const filed = rules.filter(({ source }) => source.kind === 'rules-file');
  const folded = filed.length > FEW;
  return html`
    ${unconnected || !session ? welcome(snapshot.agents, snapshot.trustSteps) : nothing}
    ${session ? sessionLine(session, snapshot) : nothing}
    ${listed('Goal', withRole('goal'))}
    ${session ? sendBacks(snapshot) : nothing}
    ${holdsPart(snapshot)}
    ${unconfirmedPart(snapshot)}
    ${rules.length === 0 ? nothing : section('Anchors', html`
      ${anchorList(folded ? rules.filter(({ source }) => source.kind !== 'rules-file') : rules)}
      ${folded ? html`<details><summary>${filed.length} from rules files</summary>${anchorList(filed)}</details>` : nothing}`)}
    ${listed('Todos', withRole('todo'))}
    ${formingPart(snapshot)}
    ${evaluatorPart(snapshot)}
    ${listed('Proposed by agents', proposals)}
    ${snapshot.models ? modelsSection(snapshot.models) : nothing}`;
}

export function memoryPage(snapshot: Snapshot): TemplateResult {
  const waiting = new Set(snapshot.forming?.review.filter(({ why }) => why === 'stale').map(({ anchor }) => anchor.id));
  const memory = snapshot.memory.filter(({ id }) => !waiting.has(id));
  const distills = ranked(memory.filter(({ source }) => source.kind !== 'rules-file'));
  return html`
    <p class="meta line"><span>What outlives a session</span>${link('Add an anchor', { do: 'add' })}</p>
    ${memory.length > 0 ? nothing : html`<p>Nothing yet. Tell your agent <q>from now on…</q> or <q>in all my projects…</q>, or promote an anchor.</p>`}
    ${reviewPart(snapshot)}
    ${listed('This project', distills.filter(({ scope }) => scope !== 'global'))}
    ${listed('All projects', distills.filter(({ scope }) => scope === 'global'))}
    ${listed('Rules files', memory.filter(({ source }) => source.kind === 'rules-file'))}
    <p class="meta line">${link('Copy a handoff', { do: 'handoff' })}${link('Import earlier conversations', { do: 'importHistory' })}</p>`;
}
