import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AnchorView, ReviewItem, Snapshot } from '../src/protocol';
import { anchorList } from './anchor-row';
import { link, section } from './controls';
import { isOpenQuestion } from '../src/wording/offers';
import { FORMING, provenance } from '../src/wording/anchors';
import { count } from '../src/wording/common';

const FEW = 5;

export function formingPart({ anchors, forming }: Snapshot): unknown {
  const own = anchors.filter(({ role, source }) => FORMING[role] && source.kind !== 'agent');
  return html`
    ${own.length > 0 ? section('Still forming', anchorList(own)) : nothing}
    ${forming?.waiting ? html`<p class="meta">${link(`${count(forming.waiting, 'record')} to review`, { do: 'show', page: 'memory' })}</p>` : nothing}`;
}

const step = (label: string, op: 'keep' | 'drop', { id }: AnchorView): TemplateResult => link(label, { do: 'step', of: 'forming', step: { op, id } });

function reviewRow({ anchor, why, rival }: ReviewItem): TemplateResult {
  const { id, statement, source, history } = anchor;
  const keeps = rival ? 'Keep this one' : why === 'imported' ? 'Confirm' : isOpenQuestion(anchor) ? 'Keep open' : 'Keep';
  return html`<div class="entry" role="listitem"><div>
    <p class="statement">${statement}</p>
    <p class="meta" title=${source.log ?? ''}>${provenance(anchor, why)}</p>
    ${history.map((earlier) => html`<p class="meta">Replaced: <q>${earlier}</q></p>`)}
    ${rival ? html`<blockquote>${rival.statement}</blockquote><p class="meta">${provenance(rival)}</p>` : nothing}
    <p class="meta">${step(keeps, 'keep', anchor)} · ${rival ? step('Keep the other', 'keep', rival) : step('Drop', 'drop', anchor)}</p>
    ${isOpenQuestion(anchor) ? html`<answer-field .anchor=${id}></answer-field>` : nothing}
  </div></div>`;
}

export function reviewPart({ forming }: Snapshot): unknown {
  if (!forming?.waiting) return nothing;
  const { review, waiting } = forming;
  const list = (items: ReviewItem[]): TemplateResult => html`<div role="list">${repeat(items, ({ anchor }) => anchor.id, reviewRow)}</div>`;
  return section('To review', html`
    ${list(review.slice(0, FEW))}
    ${review.length > FEW ? html`<details><summary>${review.length - FEW} more</summary>${list(review.slice(FEW))}</details>` : nothing}
    ${waiting > review.length ? html`<p class="meta"><code>codedouble review</code> lists all ${waiting}.</p>` : nothing}`);
}
