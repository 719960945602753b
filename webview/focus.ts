// The keyboard's place in the panel.
const STOPS = 'button, summary, vscode-button, vscode-text-field, [tabindex="0"]';
const HEADS = '.head, .heading, .more';
const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const visible = (within: ParentNode, selector: string): HTMLElement[] =>
  [...within.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility());

const focusable = (element: Element): HTMLElement => Object.assign(element as HTMLElement, { tabIndex: -1 });

/** A row without a control takes the focus itself. */
export const firstStop = (row?: Element): HTMLElement | undefined => row && (visible(row, STOPS)[0] ?? focusable(row));

/** Where the focus may go if its element is removed, nearest first: its row, a neighbouring row, its section, a neighbouring one. */
function refugesOf(element: Element): Element[] {
  const refuges = [];
  for (let each = element.parentElement; each; each = each.parentElement) {
    if (each.matches('[role="listitem"], section')) refuges.push(each, each.nextElementSibling, each.previousElementSibling);
  }
  return refuges.filter((each) => each !== null);
}

/** Never a button that acts, or a second Enter would act on the next row. */
function landing(root: ShadowRoot, refuges: Element[]): HTMLElement | undefined {
  const refuge = refuges.find((each) => each.checkVisibility());
  return refuge ? visible(refuge, HEADS)[0] ?? focusable(refuge) : visible(root, 'main').map(focusable)[0];
}

/** An update that moves or removes the focused element would send the keyboard back to the top. */
export function keepFocus(root: ShadowRoot): void {
  let last: { element: HTMLElement; refuges: Element[] } | undefined;
  const note = (): void => {
    const element = root.activeElement as HTMLElement | null;
    if (element) last = { element, refuges: refugesOf(element) };
  };
  root.addEventListener('focusin', note);
  // A click on plain text takes the focus away on purpose.
  root.addEventListener('pointerdown', () => (last = undefined));
  new MutationObserver(() => {
    if (root.activeElement) return note();
    if (!last || !document.hasFocus()) return;
    (last.element.checkVisibility() ? last.element : landing(root, last.refuges))?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

/** Up and Down step through headings and rows, past what is inside them. */
export function stepWithArrows(root: ShadowRoot): void {
  root.addEventListener('keydown', (event) => {
    const step = ARROWS[(event as KeyboardEvent).key];
    if (!step || !root.activeElement?.matches(HEADS)) return;
    const heads = visible(root, HEADS);
    event.preventDefault();
    heads[heads.indexOf(root.activeElement as HTMLElement) + step]?.focus();
  });
}
