// The path data and texts of one frame. pictures/tree_drawing.py draws the static pictures alike.

import type { Camera } from "./camera";
import type { Figure, Look, Looks, Point } from "./protocol";
import type { Link, Scene, TreeNode } from "./scene";

/** In an overview, nodes of one row and mark that are closer than this are drawn once. */
const GRAIN = 6;
const CELLS_A_ROW = 2 ** 20;
const OVERSCAN = 80;
const OVERVIEW_SCALE = 0.8;

type Label = [point: Point, text: string, style: string];
type Viewpoint = Pick<Camera, "scale" | "stretch" | "width" | "height" | "point">;

const at = ([x, y]: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const append = (paths: Map<string, string>, name: string, path: string) =>
  paths.set(name, (paths.get(name) ?? "") + path);

/** Everything is in units of `scale` pixels. */
export class Frame {
  readonly edges = new Map<string, string>();
  readonly shapes = new Map<string, string>();
  readonly icons = new Map<string, string>();
  readonly labels: Label[] = [];
  readonly images: { href: string; x: number; y: number; width: number; height: number; opacity: number }[] =
    [];
  readonly scale: number;
  /** A node that is more crowded than this shrinks to its icon. */
  private readonly mostCrowding: number;
  private readonly looksOf: Map<string, Look>;
  private readonly path: Set<number>;
  private readonly taken = new Map<string | number, Set<number>>();

  constructor(
    private readonly scene: Scene,
    private readonly camera: Viewpoint,
    private readonly looks: Looks,
  ) {
    const [x, y] = camera.stretch;
    const [across, along] = scene.isSideways ? [y, x] : [x, y];
    const { legibleScale } = looks;
    const overview = Math.max(legibleScale, Math.min(along, OVERVIEW_SCALE));
    this.scale = camera.scale >= legibleScale ? camera.scale : overview;
    this.mostCrowding = along >= legibleScale ? across / this.scale : -1;
    this.looksOf = new Map(looks.marks);
    this.path = new Set(scene.news?.path);
  }

  add(node: TreeNode): void {
    const [point, figure] = [this.point(node), this.figure(node)];
    if (node.parent) this.addEdge(node, node.parent);
    if (this.isOutside(point, point) || (!figure && this.isRepeat(node.mark, point))) return;
    const [x, y] = point;
    const icon = this.looksOf.get(node.mark)?.icon;
    if (figure) {
      append(this.shapes, node.mark, this.outline(node));
      if (node.mark) append(this.icons, node.mark, `M${at([x + figure.icon[0], y + figure.icon[1]])}${icon}`);
      this.addContents(node, point, figure);
    } else {
      append(this.icons, node.mark, `M${at(point)}${icon}`);
    }
    if (node.isFolded || (figure && node.isCut)) {
      const [left, top] = this.end(node, 1);
      const place: Point = this.scene.isSideways ? [left + 8, top + 4] : [left, top + (figure ? 8 : 14)];
      this.labels.push([place, node.isFolded ? "⊕" : "…", ""]);
    }
  }

  curve({ source, target, move }: Link, isLabelled: boolean): string {
    const [[x0, y0], [x, y]] = [this.point(source), this.point(target)];
    if (this.isOutside([x0, y0], [x, y])) return "";
    const bend: Point = [(x0 + x) / 2 + (Math.abs(x - x0) < 30 ? 60 : 0), (y0 + y) / 2 + 24];
    const middle: Point = [(x0 + x) / 4 + bend[0] / 2, (y0 + y) / 4 + bend[1] / 2];
    if (isLabelled && move && this.mostCrowding >= 1) this.labels.push([middle, move, "edge haloed"]);
    return `M${at([x0, y0])}Q${at(bend)} ${at([x, y])}`;
  }

  outline(node: TreeNode): string {
    return `M${at(this.point(node))}${this.figure(node)?.outline ?? this.looks.dot}`;
  }

  wave(node: TreeNode): string {
    return `M${at(this.end(node, 1))}${this.looks.waves[this.scene.isSideways ? 1 : 0]}`;
  }

  private addContents(node: TreeNode, [x, y]: Point, figure: Figure): void {
    const { scene } = this;
    const grey = node.mark === "pruned" ? " grey" : "";
    for (const [row, [text, style]] of node.lines.entries()) {
      const baseline = figure.baselines[row];
      if (typeof baseline === "number") this.labels.push([[x, y + baseline], text, style + grey]);
    }
    const before = scene.news && scene.step > 0 && !scene.isFinished && scene.labels(node, scene.step - 1);
    const [across, down] = figure.labels;
    for (const [row, text] of scene.labels(node).entries()) {
      const isNew = before && !before.includes(text);
      // The label that the legend names is bold.
      const styles = [grey, across && "beside", isNew && "new", !text.includes("=") && "bold"];
      const style = styles.filter(Boolean).join(" ");
      this.labels.push([[x + across, y + down + row * this.looks.textLine], text, style]);
    }
    if (node.image && figure.picture !== null) {
      const [href, width, height] = node.image;
      const opacity = grey ? 0.4 : 1;
      this.images.push({ href, x: x - width / 2, y: y + figure.picture, width, height, opacity });
    }
  }

  private addEdge(node: TreeNode, parent: TreeNode): void {
    const [from, to] = [this.end(parent, 1), this.end(node, -1)];
    if (this.isOutside(from, to)) return;
    // The line is the search's answer, so it is not given away before the last step.
    const isBold = node.onLine && this.scene.isFinished;
    const kind = isBold
      ? "line"
      : this.path.has(node.key)
        ? "path"
        : node.mark === "pruned"
          ? "cut"
          : "plain";
    if (kind === "plain" && !this.figure(node) && this.isRepeat(Math.round(from[0] / GRAIN), to)) return;
    append(this.edges, kind, `M${at(from)}L${at(to)}`);
    // In an overview, the moves of the bold line are still spelled out.
    if (isBold && !this.figure(node) && to[1] - from[1] > 1.5 * this.looks.textLine) {
      const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + 4];
      this.labels.push([middle, node.lines[0]?.[0] ?? "", "bold haloed"]);
    }
  }

  /** Where the edges to a node's children start (1), or where its own edge arrives (-1). */
  private end(node: TreeNode, side: 1 | -1): Point {
    const [[x, y], figure] = [this.point(node), this.figure(node)];
    if (!figure) return [x, y];
    if (this.scene.isSideways) return [x + (side > 0 ? figure.right : -figure.left), y];
    return [x, y + (side > 0 ? figure.bottom : -figure.top)];
  }

  /** A node's figure, if it has the room to be drawn in full. */
  private figure(node: TreeNode): Figure | undefined {
    return node.crowding <= this.mostCrowding ? node.figure : undefined;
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
