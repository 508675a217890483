// Paints the part of a tree that is in sight. All nodes with one mark share a path, and text is
// made only where it can be read, so the cost of a frame hardly depends on the size of the tree.

import { setAttributes, svg } from "../dom";
import type { Camera } from "./camera";
import { Frame } from "./frame";
import type { Look, Looks } from "./protocol";
import type { Link, Scene, TreeNode } from "./scene";

export function iconPath({ colour, icon, filled }: Look): SVGPathElement {
  const paint = filled ? { fill: colour, "stroke-width": 1 } : { fill: "none", "stroke-width": 1.6 };
  return svg("path", { d: `M0 0${icon}`, stroke: colour, ...paint });
}

export function shapePath(colour: string, shape: string): SVGPathElement {
  return svg("path", { d: `M0 0${shape}`, class: "spider-explorer-shape", color: colour });
}

const layer = (name: string) => svg("path", { class: `spider-explorer-${name}`, fill: "none" });

export class Painter {
  readonly element = svg("svg", { "aria-hidden": "true" });
  private readonly stage = svg("g");
  private readonly links = layer("links");
  private readonly ownLinks = layer("own-links");
  private readonly edges = {
    cut: layer("cut-edges"),
    plain: layer("edges"),
    path: layer("path"),
    line: layer("line"),
  };
  private readonly focus = layer("focus");
  private readonly rollout = layer("rollout");
  private readonly ring = layer("ring");
  private readonly images = svg("g");
  private readonly texts;
  private readonly marks = new Map<string, [shapes: SVGPathElement, icons: SVGPathElement]>();

  constructor(private readonly looks: Looks) {
    for (const [mark, look] of looks.marks) {
      const paths = [shapePath(look.colour, ""), iconPath(look)] as const;
      this.marks.set(mark, [
        setAttributes(paths[0], { "data-shapes": mark }),
        setAttributes(paths[1], { "data-mark": mark }),
      ]);
      if (mark === "repeated") {
        for (const path of [this.links, this.ownLinks]) path.style.stroke = look.colour;
      }
    }
    this.edges.line.style.stroke = looks.lineColour;
    this.texts = svg("g", { class: "spider-explorer-texts", "font-size": looks.textSize });
    const marks = [...this.marks.values()];
    this.stage.append(this.links, this.ownLinks, ...Object.values(this.edges), this.rollout, this.focus);
    this.stage.append(...marks.map(([shapes]) => shapes), this.ring, this.images);
    this.stage.append(...marks.map(([, icons]) => icons), this.texts);
    this.element.append(this.stage);
  }

  /** The search is at `focus`, and the user has chosen `selected`. */
  paint(scene: Scene, camera: Camera, focus: TreeNode | undefined, selected: TreeNode | undefined): void {
    const frame = new Frame(scene, camera, this.looks);
    for (const node of scene.nodes) if (node.isShown) frame.add(node);

    // A repeat is not given away before the search has noticed it.
    const shown = scene.links.filter(
      ({ source, target, move }) => source.isShown && target.isShown && (move || source.mark === "repeated"),
    );
    const own = shown.filter(({ source, target }) => source === selected || target === selected);
    const curves = (links: Link[]) =>
      links.map((link) => frame.curve(link, links === own && link.source === selected)).join("");
    this.links.setAttribute("d", scene.links.length <= this.looks.mostLinks ? curves(shown) : "");
    this.ownLinks.setAttribute("d", curves(own));

    this.stage.setAttribute("transform", `scale(${frame.scale})`);
    for (const [kind, path] of Object.entries(this.edges))
      path.setAttribute("d", frame.edges.get(kind) ?? "");
    this.focus.setAttribute("d", focus ? frame.outline(focus) : "");
    this.rollout.setAttribute("d", focus && scene.news?.hasRollout ? frame.wave(focus) : "");
    this.ring.setAttribute("d", selected && selected !== focus ? frame.outline(selected) : "");
    for (const [mark, [shapes, icons]] of this.marks) {
      shapes.setAttribute("d", frame.shapes.get(mark) ?? "");
      icons.setAttribute("d", frame.icons.get(mark) ?? "");
    }
    reuse(this.images, "image", frame.images, (element, { href, ...place }) => {
      if (element.getAttribute("href") !== href) element.setAttribute("href", href);
      setAttributes(element, place);
    });
    reuse(this.texts, "text", frame.labels, (element, [[x, y], text, style]) => {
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
