// Paints the part of a tree that is in sight. All nodes with one mark share a path, and text is
// made only where it can be read, so the cost of a frame hardly depends on the size of the tree.

import { setAttributes, svg } from "../dom";
import type { Camera } from "./camera";
import { Painting } from "./painting";
import type { Layered, Styles } from "./protocol";
import type { Scene, TreeNode } from "./scene";

/** A new, empty path for each layer. The style sheet gives some of them the colours of the theme. */
export const layersOf = ({ layers }: Layered) =>
  new Map(layers.map(([name, attributes]) => [name, svg("path", { ...attributes, "data-layer": name })]));

export class Painter {
  readonly element = svg("svg", { "aria-hidden": "true" });
  private readonly stage = svg("g");
  private readonly layers: Map<string, SVGPathElement>;
  private readonly images = svg("g");
  private readonly texts;

  constructor(private readonly styles: Styles) {
    const own = (name: string) => [name, svg("path", { class: `spider-explorer-${name}` })] as const;
    this.layers = new Map([own("own-links"), ...layersOf(styles), own("ring")]);
    this.texts = svg("g", { class: "spider-explorer-texts", "font-size": styles.textSize });
    this.stage.append(...this.layers.values(), this.images, this.texts);
    this.element.append(this.stage);
  }

  /** The search is at `focus`, and the user has chosen `selected`. */
  paint(scene: Scene, camera: Camera, focus: TreeNode | undefined, selected: TreeNode | undefined): void {
    const painting = new Painting(scene, camera, this.styles, focus, selected);
    this.stage.setAttribute("transform", `scale(${painting.scale})`);
    for (const [name, path] of this.layers) path.setAttribute("d", painting.paths.get(name) ?? "");
    reuse(this.images, "image", painting.images, (element, { href, ...place }) => {
      if (element.getAttribute("href") !== href) element.setAttribute("href", href);
      setAttributes(element, place);
    });
    reuse(this.texts, "text", painting.texts, (element, [[x, y], text, style]) => {
      setAttributes(element, { x: x.toFixed(1), y: y.toFixed(1), "data-style": style });
      if (element.textContent !== text) element.textContent = text;
    });
  }
}

/** Gives a group one element for each item, and makes new ones only when it has too few. */
function reuse<Item>(
  group: SVGGElement,
  tag: "text" | "image",
  items: Item[],
  draw: (element: Element, item: Item) => void,
): void {
  const pool = [...group.children];
  for (const [index, item] of items.entries()) draw(pool[index] ?? group.appendChild(svg(tag)), item);
  for (const spare of pool.slice(items.length)) spare.remove();
}
