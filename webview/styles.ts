import { css } from 'lit';

// Every colour comes from the theme.
export const styles = css`
  :host {
    --muted: var(--vscode-descriptionForeground);
    --rule: var(--vscode-contrastBorder, color-mix(in srgb, var(--vscode-foreground) 16%, transparent));
    --ground: var(--vscode-sideBar-background);
    display: flex; flex-direction: column; min-height: 100vh;
    line-height: 1.4; overflow-wrap: anywhere;
  }
  * { box-sizing: border-box; }
  p, h2, h3, dl, dd, blockquote { margin: 0; }
  :focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: 1px; }
  button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: start; cursor: pointer; }
  code, .diff { font-family: var(--vscode-editor-font-family); font-size: 0.92em; }
  blockquote { margin: 4px 0; padding: 2px 8px; border-left: 2px solid var(--vscode-textLink-foreground); white-space: pre-wrap; }
  summary { width: fit-content; margin: 4px 0; color: var(--muted); font-size: 0.92em; cursor: pointer; }

  nav { display: flex; flex-wrap: wrap; gap: 0 14px; align-items: center; padding: 0 12px; border-bottom: 1px solid var(--rule); }
  nav .link { margin-left: auto; font-size: 0.92em; }
  .page { margin-bottom: -1px; padding: 4px 0 6px; border-bottom: 1px solid transparent; color: var(--muted); }
  .page[aria-current='page'] { border-color: var(--vscode-panelTitle-activeBorder); color: var(--vscode-foreground); font-weight: 600; }
  main { display: flex; flex: 1; flex-direction: column; gap: 12px; padding: 10px 12px 16px; }
  [role='alert'] { display: grid; gap: 6px; }
  [role='alert']:not(:has(p)) { position: absolute; }
  h2 { margin-bottom: 4px; color: var(--muted); font-size: 0.85em; font-weight: 600; letter-spacing: 0.04em; text-transform: uppercase; }
  vscode-progress-ring { align-self: center; }

  .meta { color: var(--muted); font-size: 0.92em; }
  .line { display: flex; flex-wrap: wrap; gap: 0 8px; justify-content: space-between; }
  .link { color: var(--vscode-textLink-foreground); }
  .link:hover { color: var(--vscode-textLink-activeForeground); text-decoration: underline; }
  .actions { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; margin-top: 8px; }
  .actions:not(:has(*)) { display: none; }
  .actions .link { font-size: 0.92em; }
  .icon { width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.1; stroke-linecap: round; stroke-linejoin: round; }
  .welcome { display: grid; gap: 10px; }
  .welcome vscode-button { max-width: 300px; }
  .banner { padding: 6px 8px; border: 1px solid var(--rule); border-radius: 4px; background: var(--vscode-textBlockQuote-background); }
  .problem { border-color: var(--vscode-inputValidation-warningBorder); background: var(--vscode-inputValidation-warningBackground); }

  footer { position: sticky; bottom: 0; }
  .notice { display: flex; gap: 6px; align-items: start; padding: 6px 6px 6px 12px; border-top: 1px solid var(--rule); background: var(--ground); }
  .notice p { flex: 1; padding-top: 2px; }
  .failed { border-color: var(--vscode-inputValidation-errorBorder); background: var(--vscode-inputValidation-errorBackground); }

  anchor-row { position: relative; display: grid; grid-template-columns: 16px minmax(0, 1fr); gap: 0 6px; margin: 0 -12px; padding: 4px 12px; }
  anchor-row:hover { background: var(--vscode-list-hoverBackground); }
  anchor-row > .icon { margin-top: 1px; color: var(--muted); }
  anchor-row > .enforced { color: var(--vscode-textLink-foreground); }
  anchor-row > .done { color: var(--vscode-testing-iconPassed); }
  .done + .body .statement { color: var(--muted); text-decoration: line-through; }
  .details { grid-column: 2; padding: 2px 0 4px; }
  /* Transparent, not hidden, so that the keyboard and screen readers still reach them. */
  .tools { position: absolute; top: 1px; right: 8px; display: flex; border: 1px solid var(--rule); border-radius: 5px; background: var(--ground); opacity: 0; }
  anchor-row:is(:hover, :focus-within) .tools { opacity: 1; }
  @media (hover: none) {
    .tools { position: static; grid-column: 2; width: fit-content; opacity: 1; }
  }

  .card { margin: 6px 0 8px; padding: 8px 10px 10px; border: 1px solid var(--rule); border-radius: 4px; background: var(--vscode-editor-background); }
  .card:not(.quiet) { border-left: 2px solid var(--vscode-editorWarning-foreground); }
  .card header { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: baseline; justify-content: space-between; }
  h3 { font-size: 1em; font-weight: 600; }
  dt { margin-top: 6px; color: var(--muted); font-size: 0.92em; }
  .tried { display: block; max-height: 9em; overflow-y: auto; white-space: pre-wrap; }
  .outcome { margin-top: 6px; font-size: 0.92em; font-weight: 600; }
  .diff { max-height: 14em; overflow: auto; border: 1px solid var(--rule); border-radius: 2px; font-size: 0.85em; }
  .diff > div { width: max-content; min-width: 100%; }
  .diff > div > div { padding: 0 6px; white-space: pre; }
  .added { background: var(--vscode-diffEditor-insertedLineBackground); }
  .removed { background: var(--vscode-diffEditor-removedLineBackground); }
  .hunk { color: var(--muted); }

  .badge { padding: 0 5px; border-radius: 8px; background: var(--vscode-badge-background); color: var(--vscode-badge-foreground); font-size: 0.85em; }
  .card.habit { border-left-color: var(--vscode-textLink-foreground); }
  .entry { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 6px; align-items: start; padding: 4px 0; }
  .entry + .entry { border-top: 1px solid var(--rule); }
  .entry > details { grid-column: 1 / -1; }
  .figures dt:first-child { margin-top: 0; }
  .chart { display: flex; gap: 3px; margin: 8px 0 2px; }
  .week { flex: 1; min-width: 0; max-width: 44px; color: var(--muted); font-size: 0.77em; text-align: center; }
  .week svg { display: block; width: 100%; height: 56px; border-bottom: 1px solid var(--muted); }
  .week rect { fill: var(--vscode-charts-blue); }
  .week .track { fill: var(--rule); opacity: 0.4; }
  .week .thin { opacity: 0.35; }
`;
