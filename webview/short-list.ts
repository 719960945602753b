import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Part } from './controls';
import { firstStop } from './focus';

const FILTERED_FROM = 20;

interface Rows<T> {
  /** How many show at first. */
  few: number;
  /** What they are, in the plural. */
  name: string;
  key: (item: T) => unknown;
  row: (item: T) => unknown;
  /** What a filter looks at. */
  words?: (item: T) => string;
}

/** The first few, and the rest at a click. */
class ShortList<T> extends Part {
  static override properties = { items: { attribute: false }, rows: { attribute: false }, whole: { state: true }, filter: { state: true } };
  declare items: readonly T[];
  declare rows: Rows<T>;
  whole = false;
  filter = '';
  private shown: readonly T[] = [];

  protected override render(): TemplateResult {
    const { items, whole, rows: { few, name, key, row, words } } = this;
    const filtered = whole && words && (items.length >= FILTERED_FROM || this.filter !== '');
    const wanted = (item: T): boolean => !filtered || words(item).toLowerCase().includes(this.filter.trim().toLowerCase());
    this.shown = whole ? items.filter(wanted) : items.slice(0, Math.max(few, this.reach()));
    const hidden = items.length - this.shown.length;
    return html`
      ${filtered ? html`<vscode-text-field placeholder="Filter" @input=${({ target }: Event) => (this.filter = (target as HTMLInputElement).value)}>
        <span class="unseen">Filter ${name}</span>
      </vscode-text-field>` : nothing}
      <div role="list">${repeat(this.shown, key, (item) => html`<div role="listitem">${row(item)}</div>`)}</div>
      ${filtered && this.shown.length === 0 ? html`<p class="meta" role="status">None matches.</p>` : nothing}
      ${(whole ? items.length > few : hidden > 0) ? html`<button class="link more" aria-description=${name} @click=${() => this.toggle()}>
        ${whole ? 'Show fewer' : `Show ${hidden} more`}
      </button>` : nothing}`;
  }

  private get elements(): Element[] {
    return [...this.querySelectorAll(':scope > [role="list"] > *')];
  }

  /** Newer rows do not push out the one that has the focus. */
  private reach(): number {
    const { key } = this.rows;
    const focused = this.shown[this.elements.findIndex((each) => each.matches(':focus-within'))];
    return focused === undefined ? 0 : this.items.findIndex((item) => key(item) === key(focused)) + 1;
  }

  private async toggle(): Promise<void> {
    const next = this.shown.length;
    [this.whole, this.filter] = [!this.whole, ''];
    await this.updateComplete;
    // Rows draw themselves after the list has.
    requestAnimationFrame(() => (this.whole ? firstStop(this.elements[next])?.focus() : this.lastElementChild?.scrollIntoView({ block: 'nearest' })));
  }
}
customElements.define('short-list', ShortList);

export const shortList = <T>(items: readonly T[], rows: Rows<T>): TemplateResult => html`<short-list .items=${items} .rows=${rows}></short-list>`;

export const byId = ({ id }: { id: string }): string => id;
