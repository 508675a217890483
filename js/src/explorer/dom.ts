// Small makers of elements. Text always goes in as text, never as markup.

type Attributes = Record<string, string | number>;

export function setAttributes<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** An element with the class `spider-explorer-<part>`. */
export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  part: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (part) element.className = `spider-explorer-${part}`;
  element.append(...children);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Node[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/** A picture of the paths, which are drawn around the origin. */
export function icon(reach: number, ...paths: Node[]): SVGSVGElement {
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return svg("svg", { viewBox, class: "spider-explorer-icon", "aria-hidden": "true" }, ...paths);
}

export function iconButton(name: string, path: string, action: () => void): HTMLButtonElement {
  const button = html("button", "button");
  button.type = "button";
  button.addEventListener("click", action);
  setIcon(button, name, path);
  return button;
}

export function setIcon(button: HTMLButtonElement, name: string, path: string): void {
  setAttributes(button, { "aria-label": name, title: name });
  button.replaceChildren(icon(8, svg("path", { d: path })));
}

export function count(number: number): string {
  return number.toLocaleString("en");
}
