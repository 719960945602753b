import { html, svg, type TemplateResult } from 'lit';
import type { PanelMessage, Ready } from '../src/protocol';
import { place } from '../src/wording/common';

declare function acquireVsCodeApi(): { postMessage(message: PanelMessage | Ready): void };
const host = acquireVsCodeApi();

export const send = (message: PanelMessage | Ready): void => host.postMessage(message);

const ICONS = {
  edit: 'M2.5 13.5l.7-3 7.8-7.8 2.3 2.3-7.8 7.8zM9.5 4.2l2.3 2.3',
  close: 'M4 4l8 8M12 4l-8 8',
  more: 'M4 6l4 4 4-4',
  less: 'M4 10l4-4 4 4',
  enforced: 'M8 1.8l5 1.8v4c0 3.2-2.2 5.4-5 6.6-2.8-1.2-5-3.4-5-6.6v-4zM5.8 7.8l1.6 1.6 2.8-3',
  steers: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM10.3 5.7L9 9l-3.3 1.3L7 7z',
  open: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11z',
  done: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM5.6 8.1l1.7 1.7 3.1-3.4',
  proposal: 'M2.5 3h11v8H7.5l-3 2.5V11h-2z',
  goal: 'M4 14V2.5M4 3h8.5l-2 2.75 2 2.75H4',
};
export type Icon = keyof typeof ICONS;

export const icon = (name: Icon): TemplateResult =>
  html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">${svg`<path d=${ICONS[name]}/>`}</svg>`;

export const button = (label: string, message: PanelMessage, appearance = 'secondary', hint = ''): TemplateResult =>
  html`<vscode-button appearance=${appearance} title=${hint} @click=${() => send(message)}>${label}</vscode-button>`;

export const iconButton = (name: Icon, label: string, message: PanelMessage): TemplateResult =>
  html`<vscode-button appearance="icon" aria-label=${label} title=${label} @click=${() => send(message)}>${icon(name)}</vscode-button>`;

export const link = (label: string, message: PanelMessage): TemplateResult =>
  html`<button class="link" @click=${() => send(message)}>${label}</button>`;

export const fileLink = (file: string, line?: number): TemplateResult => link(place(file, line), { do: 'open', file, line });

export const section = (title: string, body: unknown): TemplateResult => html`<section aria-label=${title}><h2>${title}</h2>${body}</section>`;
