// Paints the part of a tree that is in sight. All nodes with one mark share a path, and text is
// made only where it can be read, so the cost of a frame hardly depends on the size of the tree.

import { setAttributes, svg } from "../dom";
import type { Camera, Point } from "./camera";
import type { Look, Looks } from "./protocol";
import type { Link, Scene, TreeNode } from "./scene";

/** In an overview, nodes of one row and mark that are closer than this are drawn once. */
const GRAIN = 6;
const CELLS_A_ROW = 2 ** 20;
const OVERSCAN = 80;

type Label = [point: Point, text: string, style: string];

export function iconPath({ colour, icon, filled }: Look): SVGPathElement {
  const paint = filled ? { fill: colour, "stroke-width": 1 } : { fill: "none", "stroke-width": 1.8 };
  return svg("path", { d: `M0 0${icon}`, stroke: colour, ...paint });
}

export function shapePath(colour: string, shape: string): SVGPathElement {
  const paint = { fill: colour, "fill-opacity": 0.16, stroke: colour, "stroke-width": 1.4 };
  return svg("path", { d: `M0 0${shape}`, ...paint });
}

const at = ([x, y]: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const layer = (name: string) => svg("path", { class: `spider-explorer-${name}`, fill: "none" });

export class Painter {
  readonly element = svg("svg", { "aria-hidden": "true" });
  private readonly stage = svg("g");
  private readonly links = layer("links");
  private readonly ownLinks = layer("own-links");
  private readonly edges = layer("edges");
  private readonly line = layer("line");
  private readonly ring = layer("ring");
  private readonly texts;
  private readonly marks = new Map<string, [shapes: SVGPathElement, icons: SVGPathElement]>();

  constructor(private readonly looks: Looks) {
    for (const [mark, look] of looks.marks) {
      this.marks.set(mark, [
        shapePath(look.colour, ""),
        setAttributes(iconPath(look), { "data-mark": mark }),
      ]);
      if (mark === "repeated")
        for (const path of [this.links, this.ownLinks]) path.style.stroke = look.colour;
    }
    this.line.style.stroke = looks.lineColour;
    this.texts = svg("g", { class: "spider-explorer-texts", "font-size": looks.textSize });
    const marks = [...this.marks.values()].flat();
    this.stage.append(this.links, this.edges, this.line, this.ownLinks, ...marks, this.ring, this.texts);
    this.element.append(this.stage);
  }

  paint(scene: Scene, camera: Camera, selected: TreeNode | undefined): void {
    const frame = new Frame(scene, camera, this.looks);
    for (const node of scene.nodes) if (node.isShown) frame.add(node);

    const shown = scene.links.filter(({ source, target }) => source.isShown && target.isShown);
    const own = shown.filter(({ source, target }) => source === selected || target === selected);
    const curves = (links: Link[]) =>
      links.map((link) => frame.curve(link, links === own, link.source === selected)).join("");
    this.links.setAttribute("d", scene.links.length <= this.looks.mostLinks ? curves(shown) : "");
    this.ownLinks.setAttribute("d", curves(own));

    this.stage.setAttribute("transform", `scale(${frame.scale})`);
    this.edges.setAttribute("d", frame.edges);
    this.line.setAttribute("d", frame.line);
    this.ring.setAttribute("d", selected ? frame.ring(selected) : "");
    for (const [mark, [shapes, icons]] of this.marks) {
      shapes.setAttribute("d", frame.shapes.get(mark) ?? "");
      icons.setAttribute("d", frame.icons.get(mark) ?? "");
    }
    this.write(frame.labels);
  }

  private write(labels: Label[]): void {
    const pool = [...this.texts.children];
    for (const [index, [[x, y], text, style]] of labels.entries()) {
      const element = pool[index] ?? this.texts.appendChild(svg("text"));
      setAttributes(element, { x: x.toFixed(1), y: y.toFixed(1), "data-style": style });
      if (element.textContent !== text) element.textContent = text;
    }
    for (const spare of pool.slice(labels.length)) spare.remove();
  }
}

/** The path data and labels of one frame, in units of `scale` pixels. */
class Frame {
  edges = "";
  line = "";
  readonly shapes = new Map<string, string>();
  readonly icons = new Map<string, string>();
  readonly labels: Label[] = [];
  readonly scale: number;
  /** The room, in slots, that a node needs to be drawn with its shape and text. */
  private readonly roomNeeded: number;
  private readonly looksOf: Map<string, Look>;
  private readonly taken = new Map<string | number, Set<number>>();

  constructor(
    private readonly scene: Scene,
    private readonly camera: Camera,
    private readonly looks: Looks,
  ) {
    const [across, down] = camera.stretch;
    const { legibleScale } = looks;
    this.scale = camera.scale >= legibleScale ? camera.scale : Math.max(legibleScale, Math.min(down, 0.8));
    this.roomNeeded = down >= legibleScale ? this.scale / across : Number.POSITIVE_INFINITY;
    this.looksOf = new Map(looks.marks);
  }

  add(node: TreeNode): void {
    const point = this.point(node);
    // The line is the search's answer, so it is not given away before the last step.
    const isBold = node.onLine && this.scene.isFinished;
    if (node.parent) this.addEdge(node, node.parent, point, isBold);
    const isDetailed = this.isDetailed(node);
    if (this.isOutside(point, point) || (!isDetailed && this.isRepeat(node.mark, point))) return;
    const append = (paths: Map<string, string>, path = "") =>
      paths.set(node.mark, `${paths.get(node.mark) ?? ""}M${at(point)}${path}`);
    if (isDetailed) append(this.shapes, this.looks.shapes[node.kind]);
    if (node.mark || !isDetailed) append(this.icons, this.looksOf.get(node.mark)?.icon);

    const [x, y] = point;
    const { radius, textLine } = this.looks;
    const more = node.isFolded ? ["⊕"] : node.isCut ? ["⋯"] : [];
    if (isDetailed) {
      const lines = this.scene.isLabelled(node) ? node.lines : [];
      if (node.edge) this.labels.push([[x, y - radius - 2], node.edge, isBold ? "bold" : "faint"]);
      for (const [row, text] of [...lines, ...more].entries()) {
        this.labels.push([[x, y + radius - 3 + (row + 1) * textLine], text, ""]);
      }
    } else if (node.isFolded) {
      this.labels.push([[x, y + radius + 2], "⊕", ""]);
    }
  }

  curve({ source, target, move }: Link, hasHead: boolean, isLabelled: boolean): string {
    let [[x0, y0], [x, y]] = [this.point(source), this.point(target)];
    if (this.isOutside([x0, y0], [x, y])) return "";
    const side = (this.isDetailed(target) ? this.looks.radius - 2 : 4) * (x > x0 ? 1 : -1);
    const isAbove = Math.abs(x - x0) < 2 * Math.abs(side);
    [x0, x] = [x0 + side, x + (isAbove ? side : -side)];
    const bend: Point = [(x0 + x) / 2 + (isAbove ? 3 * side : 0), (y0 + y) / 2 + 22];
    const middle: Point = [(x0 + x) / 4 + bend[0] / 2, (y0 + y) / 4 + bend[1] / 2];
    if (isLabelled && move && this.roomNeeded <= 1) this.labels.push([middle, move, "faint"]);
    const angle = Math.atan2(y - bend[1], x - bend[0]);
    const barb = (turn: number) => at([x - 7 * Math.cos(angle + turn), y - 7 * Math.sin(angle + turn)]);
    const head = hasHead ? `L${barb(0.45)}M${at([x, y])}L${barb(-0.45)}` : "";
    return `M${at([x0, y0])}Q${at(bend)} ${at([x, y])}${head}`;
  }

  ring(node: TreeNode): string {
    const r = this.isDetailed(node) ? this.looks.radius + 1 : 10;
    return `M${at(this.point(node))}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  private addEdge(node: TreeNode, parent: TreeNode, [x, y]: Point, isBold: boolean): void {
    const [from, to]: [Point, Point] = [this.point(parent), [x, y]];
    if (this.isOutside(from, to)) return;
    if (this.isDetailed(parent)) from[1] += this.looks.radius + parent.lines.length * this.looks.textLine;
    if (this.isDetailed(node)) {
      to[1] -= node.edge ? this.scene.packed.above : this.looks.radius;
    } else if (isBold && y - from[1] > this.looks.textLine) {
      this.labels.push([[(from[0] + x) / 2, (from[1] + y) / 2 + 4], node.edge, "bold"]);
    }
    if (isBold) this.line += `M${at(from)}L${at(to)}`;
    else if (!this.isRepeat(Math.round(from[0] / GRAIN), to)) this.edges += `M${at(from)}L${at(to)}`;
  }

  private isDetailed(node: TreeNode): boolean {
    return node.room >= this.roomNeeded;
  }

  private point(node: TreeNode): Point {
    const [x, y] = this.camera.point(node);
    return [x / this.scale, y / this.scale];
  }

  /** Whether two points lie beyond the same edge of the pane. */
  private isOutside([x0, y0]: Point, [x, y]: Point): boolean {
    return (
      Math.max(x0, x) < -OVERSCAN ||
      Math.max(y0, y) < -OVERSCAN ||
      Math.min(x0, x) > this.camera.width / this.scale + OVERSCAN ||
      Math.min(y0, y) > this.camera.height / this.scale + OVERSCAN
    );
  }

  /** Whether a mark, or an edge from a place across, has already been drawn near a point. */
  private isRepeat(what: string | number, [x, y]: Point): boolean {
    const cells = this.taken.get(what) ?? new Set();
    this.taken.set(what, cells);
    return cells.size === cells.add(Math.round(y / GRAIN) * CELLS_A_ROW + Math.round(x / GRAIN)).size;
  }
}
