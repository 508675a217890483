// The paths and texts of the part of a tree that is in sight, at one step.

import type { Camera } from "./camera";
import type { Point, Shape, Styles, Text } from "./protocol";
import type { Link, Scene, TreeNode } from "./scene";

/** In an overview, nodes of one row and mark that are closer than this are drawn once. */
const GRAIN = 6;
const CELLS_A_ROW = 2 ** 20;
const OVERSCAN = 80;
const OVERVIEW_SCALE = 0.8;

const at = ([x, y]: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Everything is in units of `scale` pixels. A node without room is only its icon. */
export class Painting {
  /** By layer. */
  readonly paths = new Map<string, string>();
  readonly texts: Text[] = [];
  readonly images: { href: string; x: number; y: number; width: number; height: number; opacity: number }[] =
    [];
  readonly scale: number;
  private readonly mostCrowding: number;
  private readonly path: Set<number>;
  private readonly taken = new Map<string | number, Set<number>>();

  constructor(
    private readonly scene: Scene,
    private readonly camera: Camera,
    private readonly styles: Styles,
    focus: TreeNode | undefined,
    selected: TreeNode | undefined,
  ) {
    const [x, y] = camera.stretch;
    const [across, along] = scene.isSideways ? [y, x] : [x, y];
    const { legibleScale } = styles;
    const overview = Math.max(legibleScale, Math.min(along, OVERVIEW_SCALE));
    this.scale = camera.scale >= legibleScale ? camera.scale : overview;
    this.mostCrowding = along >= legibleScale ? across / this.scale : -1;
    this.path = new Set(scene.news?.path);

    for (const node of scene.nodes) {
      if (node.isShown && node.parent) this.addEdge(node.parent, node);
      if (node.isShown) this.addNode(node);
    }
    for (const link of scene.links) this.addLink(link, selected);
    if (focus) this.addFocus(focus);
    if (selected && selected !== focus) this.add("ring", this.outline(selected));
  }

  private add(layer: string, path: string): void {
    this.paths.set(layer, (this.paths.get(layer) ?? "") + path);
  }

  /** The links of the selected node stand out, and are drawn however many others there are. */
  private addLink({ source, target, move }: Link, selected: TreeNode | undefined): void {
    const isOwn = source === selected || target === selected;
    const isUsual = this.scene.links.length <= this.styles.mostLinks;
    // A repeat is not given away before the search has noticed it.
    const isKnown = move || source.mark === "repeated";
    if (!((isOwn || isUsual) && isKnown && source.isShown && target.isShown)) return;
    const [[x0, y0], [x, y]] = [this.point(source), this.point(target)];
    if (this.isOutside([x0, y0], [x, y])) return;
    const bend: Point = [(x0 + x) / 2 + (Math.abs(x - x0) < 30 ? 60 : 0), (y0 + y) / 2 + 24];
    const curve = `M${at([x0, y0])}Q${at(bend)} ${at([x, y])}`;
    if (isUsual) this.add("links", curve);
    if (isOwn) this.add("own-links", curve);
    if (source === selected && move && this.mostCrowding >= 1)
      this.addHaloed([(x0 + x) / 4 + bend[0] / 2, (y0 + y) / 4 + bend[1] / 2], move, "link");
  }

  private addEdge(parent: TreeNode, node: TreeNode): void {
    const [from, to] = [this.end(parent, 1), this.end(node, -1)];
    if (this.isOutside(from, to)) return;
    let layer = node.mark === "pruned" ? "pruned edges" : "edges";
    if (this.path.has(node.key)) layer = "path";
    // The line is the search's answer, so it is not given away before the last step.
    if (node.onLine && this.scene.isFinished) layer = "line";
    if (layer === "edges" && !this.shape(node) && this.isRepeat(Math.round(from[0] / GRAIN), to)) return;
    this.add(layer, `M${at(from)}L${at(to)}`);
    // A move of the line is spelled out even where its node has no room.
    const text = node.lines[0]?.[0];
    if (layer === "line" && text && !this.shape(node) && to[1] - from[1] > 1.5 * this.styles.lineHeight)
      this.addHaloed([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + 4], text, "bold");
  }

  private addNode(node: TreeNode): void {
    const [point, shape, mark] = [this.point(node), this.shape(node), node.mark || "unmarked"];
    if (this.isOutside(point, point) || (!shape && this.isRepeat(mark, point))) return;
    if (shape) {
      this.add(`${mark} shapes`, this.outline(node));
      this.addContents(node, point, shape);
    }
    if (node.mark || !shape) {
      const [right, down] = shape?.icon ?? [0, 0];
      this.add(`${mark} icons`, `M${at([point[0] + right, point[1] + down])}${this.styles.signs[mark]}`);
    }
    if (node.isFolded || (shape && node.incompleteFrom <= this.scene.step)) {
      const [x, y] = this.end(node, 1);
      const place: Point = this.scene.isSideways ? [x + 8, y + 4] : [x, y + (shape ? 8 : 14)];
      this.texts.push([place, node.isFolded ? "⊕" : "…", ""]);
    }
  }

  private addContents(node: TreeNode, [x, y]: Point, shape: Shape): void {
    const { scene } = this;
    const pruned = node.mark === "pruned" ? " pruned" : "";
    for (const [row, [text, style]] of node.lines.entries()) {
      const baseline = shape.baselines[row];
      if (baseline !== undefined) this.texts.push([[x, y + baseline], text, style + pruned]);
    }
    const [labels, [right, down]] = [scene.labels(node), shape.labels];
    const before = scene.news && scene.step > 0 ? scene.labels(node, scene.step - 1) : labels;
    for (const [row, text] of labels.entries()) {
      const [isNew, isUnnamed] = [!before.includes(text), /^returns |^[^=≈]*$/.test(text)];
      const styles = [pruned, right && "beside", isNew && "new", isUnnamed && "bold"].filter(Boolean);
      this.texts.push([[x + right, y + down + row * this.styles.lineHeight], text, styles.join(" ")]);
    }
    if (node.image && shape.picture !== null) {
      const [href, [width, height]] = node.image;
      const opacity = pruned ? 0.4 : 1;
      this.images.push({ href, x: x - width / 2, y: y + shape.picture, width, height, opacity });
    }
  }

  private addFocus(node: TreeNode): void {
    this.add("focus", this.outline(node));
    const arrow = this.styles.signs[this.scene.isSideways ? "rollout right" : "rollout down"];
    if (this.scene.news?.hasRollout) this.add("rollout", `M${at(this.end(node, 1))}${arrow}`);
  }

  private addHaloed(point: Point, text: string, style: string): void {
    this.texts.push([point, text, `${style} halo`], [point, text, style]);
  }

  private outline(node: TreeNode): string {
    return `M${at(this.point(node))}${this.shape(node)?.outline ?? this.styles.signs.dot}`;
  }

  /** Where the edges to a node's children start (1), or where its own edge arrives (-1). */
  private end(node: TreeNode, side: 1 | -1): Point {
    const [[x, y], shape] = [this.point(node), this.shape(node)];
    if (!shape) return [x, y];
    if (this.scene.isSideways) return [x + side * shape.wide[side > 0 ? 1 : 0], y];
    return [x, y + side * shape.tall[side > 0 ? 1 : 0]];
  }

  /** A node's shape, if it has the room to be drawn in full. */
  private shape(node: TreeNode): Shape | undefined {
    return node.crowding <= this.mostCrowding ? node.shape : undefined;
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
