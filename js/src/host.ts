// What a widget can find out about the page around it.
import type { AnyModel } from "@anywidget/types";
import { html } from "./dom";

/** The element's parent as drawn, even across the edge of a shadow DOM. */
function parentOf(element: Element): Element | null {
  const { assignedSlot, parentElement, parentNode } = element;
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}

/**
 * Put the styles into a shadow DOM. marimo makes one for each view, and leaves its style sheet
 * empty if the view is made before a large model has arrived, as after a reload.
 */
export function addStyles(element: Element, model: AnyModel): void {
  if (element.getRootNode() instanceof ShadowRoot) element.append(html("style", {}, model.get("_css")));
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

/** The outermost element that scrolls around this one: the notebook, in most hosts. */
export function scrollerOf(element: Element): Element | null {
  let scroller = null;
  for (let outer = parentOf(element); outer && outer !== document.body; outer = parentOf(outer)) {
    const { overflowY, maxHeight } = getComputedStyle(outer);
    const scrolls = ["auto", "scroll"].includes(overflowY) && outer.scrollHeight > outer.clientHeight + 1;
    if (scrolls && !maxHeight.endsWith("px")) scroller = outer;
  }
  return scroller;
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

/** Whether the notebook has stepped on from this element's cell, as it does when it runs one. */
export function wasJustRun(element: Element): boolean {
  return element.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active") ?? false;
}
