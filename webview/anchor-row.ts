import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AnchorView, Lifetime } from '../src/protocol';
import './answer-field';
import { button, fileLink, type Icon, icon, iconButton, link } from './controls';
import { isOpenQuestion, OFFERS } from '../src/wording/offers';
import { force, FORMING, origin, outcomes, precision, SCOPES } from '../src/wording/anchors';
import { dateOf } from '../src/wording/common';

const LIFETIMES: Partial<Record<Lifetime, string>> = { turn: 'this turn only', hold: 'until you say to go on' };
const MOVES = [
  ['pin', 'Pin', 'Keep it at the top of what the agent is told'],
  ['unpin', 'Unpin', 'Rank it like any other'],
  ['promote', 'Promote', 'Widen it: session, then project, then all projects'],
  ['demote', 'Demote', 'Narrow it: all projects, then project, then session'],
] as const;

function markOf({ role, status, source, enforced, judged }: AnchorView): Icon {
  if (source.kind === 'agent') return 'proposal';
  if (role === 'todo') return status === 'done' ? 'done' : 'open';
  if (role === 'goal' || role === 'success') return 'goal';
  if (FORMING[role]) return role === 'unknown' ? 'open' : 'proposal';
  return enforced || judged ? 'enforced' : 'steers';
}

class AnchorRow extends LitElement {
  static override properties = { anchor: { attribute: false }, expanded: { state: true } };
  declare anchor: AnchorView;
  expanded = false;

  /** No shadow root: the panel's one style sheet reaches in. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    const { anchor, expanded } = this;
    const { id, statement, source, role, status } = anchor;
    const effect = role === 'todo' ? (status === 'done' ? 'Done' : 'Open') : role !== 'goal' && force(anchor);
    const unsure = ['inferred', 'disputed', 'stale'].includes(status) && anchor.whySteering !== status && source.kind !== 'agent' && status;
    const standing = anchor.standing === 'observed' ? 'observed, not said by you' : FORMING[role] && role !== 'unknown' ? anchor.standing : unsure;
    const facts = [effect, standing, anchor.pinned && 'pinned', LIFETIMES[anchor.lifetime]].filter(Boolean);
    const record = precision(anchor.precision);
    const toggle = expanded ? 'Hide details' : 'Show details';
    return html`
      ${icon(markOf(anchor))}
      <div class="body">
        <p class="statement">${statement}</p>
        <p class="meta">
          ${facts.map((fact) => `${fact} · `)}${source.file ? fileLink(source.file, source.line) : origin(source)}
          ${OFFERS.confirm(anchor) ? html`· ${link('Confirm', { do: 'change', change: { op: 'confirm', id } })}` : nothing}
        </p>
        ${isOpenQuestion(anchor) ? html`<answer-field .anchor=${id}></answer-field>` : nothing}
        ${anchor.exceptions.map((words) => html`<p class="meta">Except: <q>${words}</q></p>`)}
        ${anchor.evidence ? html`<p class="meta">Evidence: ${anchor.evidence}</p>` : nothing}
        ${record ? html`<p class="meta">${record}</p>` : nothing}
      </div>
      <div class="tools" role="group" aria-label=${statement}>
        ${OFFERS.edit(anchor) ? iconButton('edit', 'Edit', { do: 'edit', id }) : nothing}
        ${OFFERS.remove(anchor) ? iconButton('close', 'Remove', { do: 'change', change: { op: 'remove', id } }) : nothing}
        <vscode-button appearance="icon" aria-label=${toggle} title=${toggle} @click=${() => (this.expanded = !expanded)}>
          ${icon(expanded ? 'less' : 'more')}
        </vscode-button>
      </div>
      ${expanded ? this.details() : nothing}`;
  }

  private details(): TemplateResult {
    const { id, quote, statement, role, status, scope, history, source, lastConfirmed } = this.anchor;
    const record = outcomes(this.anchor.precision);
    return html`<div class="details">
      ${quote === statement ? nothing : html`<blockquote>${quote}</blockquote>`}
      <p class="meta">${SCOPES[scope]} · ${role} · ${status} · <code>${id}</code></p>
      ${source.file || source.kind === 'built-in' ? nothing : html`<p class="meta">From ${dateOf(source.at)}, last confirmed ${dateOf(lastConfirmed)}</p>`}
      ${record ? html`<p class="meta">Send-backs: ${record}</p>` : nothing}
      ${history.map((earlier) => html`<p class="meta">Replaced: <q>${earlier}</q></p>`)}
      <div class="actions">
        ${MOVES.filter(([op]) => OFFERS[op](this.anchor)).map(([op, label, hint]) => button(label, { do: 'change', change: { op, id } }, 'secondary', hint))}
      </div>
    </div>`;
  }
}
customElements.define('anchor-row', AnchorRow);

export const anchorList = (anchors: AnchorView[]): TemplateResult =>
  html`<div role="list">${repeat(anchors, ({ id }) => id, (anchor) => html`<anchor-row role="listitem" .anchor=${anchor}></anchor-row>`)}</div>`;
