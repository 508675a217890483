// Small line drawings, for the buttons and the legend.
import { button, setAttributes, svg } from "../dom";

/** A picture of the paths, which are drawn around the origin. */
export function icon(reach: number, ...paths: Node[]): SVGSVGElement {
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return svg("svg", { viewBox, class: "spider-explorer-icon", "aria-hidden": "true" }, ...paths);
}

export function iconButton(name: string, path: string, action: () => void): HTMLButtonElement {
  const element = button([], action, { class: "spider-explorer-button" });
  setIcon(element, name, path);
  return element;
}

export function setIcon(element: HTMLButtonElement, name: string, path: string): void {
  setAttributes(element, { "aria-label": name, title: name });
  element.replaceChildren(icon(8, svg("path", { d: path })));
}
