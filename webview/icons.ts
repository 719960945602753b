import { html, svg, type TemplateResult } from 'lit';

const ICONS = {
  close: 'M4 4l8 8M12 4l-8 8',
  chevron: 'M6 4l4 4-4 4',
  enforced: 'M8 1.8l5 1.8v4c0 3.2-2.2 5.4-5 6.6-2.8-1.2-5-3.4-5-6.6v-4zM5.8 7.8l1.6 1.6 2.8-3',
  steers: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM10.3 5.7L9 9l-3.3 1.3L7 7z',
  open: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11z',
  done: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM5.6 8.1l1.7 1.7 3.1-3.4',
  proposal: 'M2.5 3h11v8H7.5l-3 2.5V11h-2z',
  goal: 'M4 14V2.5M4 3h8.5l-2 2.75 2 2.75H4',
  back: 'M5.5 3.5l-3 3 3 3M2.5 6.5H10a3.25 3.25 0 010 6.5H7',
};
export type Icon = keyof typeof ICONS;

export const icon = (name: Icon): TemplateResult =>
  html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">${svg`<path d=${ICONS[name]}/>`}</svg>`;
