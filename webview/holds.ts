import { html, nothing, type TemplateResult } from 'lit';
import type { HoldView, ReviewView, Snapshot } from '../src/protocol';
import { section } from './controls';
import { ago, count } from '../src/wording/common';

const holdRow = ({ at, shadow, reasons }: HoldView): TemplateResult => html`<div class="entry"><div>
  ${reasons.map(({ by, words, fact }) => html`
    <p>${by === 'agent' ? 'The agent wrote' : 'You asked'} <q>${words}</q></p>
    <p class="meta">${fact.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}</p>`)}
  <p class="meta">${shadow ? 'Would have been held' : 'Held'} ${ago(at)}</p>
</div></div>`;

const findingRow = ({ at, claim, noted }: ReviewView['unconfirmed'][number]): TemplateResult => html`<div class="entry"><div>
  <p>${claim}</p>
  <p class="meta">Checked ${ago(at)} · ${noted ? 'noted for the agent' : 'the agent is not told'}</p>
</div></div>`;

const latestOf = ([latest, ...earlier]: TemplateResult[], noun: string): TemplateResult =>
  html`${latest}${earlier.length > 0 ? html`<details><summary>${count(earlier.length, noun)}</summary>${earlier}</details>` : nothing}`;

export const holdsPart = ({ review }: Snapshot): unknown =>
  (review?.holds.length ? section('Turns held', latestOf(review.holds.map(holdRow), 'earlier turn')) : nothing);

export const unconfirmedPart = ({ review }: Snapshot): unknown => (review?.unconfirmed.length ? section('Unconfirmed findings', html`
  <p class="meta">An independent check did not find what the agent reported. The agent may still be right.</p>
  ${latestOf(review.unconfirmed.map(findingRow), 'other finding')}`) : nothing);
