// What a widget can find out about the page around it.

/** The element's parent as drawn, even across the edge of a shadow DOM. */
function parentOf(element: Element): Element | null {
  const { assignedSlot, parentElement, parentNode } = element;
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}

/** The height beyond which the host would scroll this output, as marimo does. */
export function heightLimit(element: Element): number {
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
    const style = getComputedStyle(outer);
    if (style.maxHeight.endsWith("px") && style.overflowY !== "visible") {
      const sizes = [style.maxHeight, style.paddingTop, style.paddingBottom];
      const [most = 0, above = 0, below = 0] = sizes.map(Number.parseFloat);
      return most - above - below;
    }
  }
  return Infinity;
}

/**
 * Returns the function that ends a view. Hosts keep that function for as long as the output stays,
 * so it lets go of the view and all its elements.
 */
export function closer(view: { close(): void } | null): () => void {
  return () => {
    view?.close();
    view = null;
  };
}

/** Keeps keys typed inside `root` from the notebook, where d, d would delete the cell. */
export function keepKeys(root: HTMLElement): void {
  const mark = (element: Element) => element.setAttribute("data-lm-suppress-shortcuts", "true");
  mark(root);
  root.addEventListener("keydown", (event) => event.stopPropagation());
  // Jupyter Notebook sees a key before the widget does, and heeds only a mark on what has the focus.
  root.addEventListener("focusin", ({ target }) => target instanceof Element && mark(target));
}
