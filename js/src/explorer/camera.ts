// Pan and zoom. A search tree is far wider than it is tall, or the reverse, so an axis stops
// shrinking once all of it is in sight: zoomed right out, any tree fills the pane.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "./protocol";
import type { TreeNode } from "./scene";

export const PADDING = 6;
/** A small tree grows with its pane, up to this scale, so that it can be read on a projector. */
const MOST_FIT = 1.8;
const MOST_ZOOM = 3;
const BRANCH_MARGIN = 120;

export class Camera {
  width = 0;
  height = 0;
  /** Whether the user has chosen the zoom, which a new size of pane must then leave alone. */
  isHeld = false;
  private size: Point = [1, 1];
  private transform = zoomIdentity;
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly surface;

  constructor(
    element: HTMLElement,
    private readonly mostStretch: number,
    onMove: () => void,
  ) {
    this.behaviour
      .clickDistance(4)
      .filter((event: WheelEvent | MouseEvent) =>
        // The wheel scrolls the notebook, until the tree has been clicked.
        event.type === "wheel" ? event.ctrlKey || element.matches(":focus") : !event.button,
      )
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
        if (event.sourceEvent && event.transform.k !== this.scale) this.isHeld = true;
        this.transform = event.transform;
        onMove();
      });
    this.surface = select(element).call(this.behaviour).on("dblclick.zoom", null);
  }

  /** The zoom: 1 is full size. */
  get scale(): number {
    return this.transform.k;
  }

  /** How far the tree is stretched across and down: 1 is full size. */
  get stretch(): Point {
    return [Math.max(this.scale, this.fit(0)), Math.max(this.scale, this.fit(1))];
  }

  /** Take in a new size of tree or of pane. It is seen whole, unless the user has zoomed in. */
  frame(size: Point, width: number, height: number): void {
    const wasWhole = !this.isHeld || Math.abs(this.scale - this.wholeScale) < 1e-9;
    [this.size, this.width, this.height] = [size, width, height];
    this.behaviour
      .extent([
        [PADDING, PADDING],
        [width - PADDING, height - PADDING],
      ])
      .translateExtent([[0, 0], this.size])
      .scaleExtent([this.wholeScale, MOST_ZOOM]);
    if (wasWhole) this.showWhole();
    else this.zoomBy(1);
  }

  point(node: TreeNode): Point {
    const [x, y] = node.place;
    return [this.project(x, 0, this.transform.x), this.project(y, 1, this.transform.y)];
  }

  showWhole(): void {
    this.behaviour.scaleTo(this.surface, this.wholeScale);
  }

  /** Fill the pane with some nodes. */
  showOnly(nodes: TreeNode[], mostScale = MOST_FIT): void {
    const span = (axis: 0 | 1): Point => {
      const values = nodes.map((node) => node.place[axis]);
      return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    };
    const [[left, right], [top, bottom]] = [span(0), span(1)];
    // Zoomed out, nodes keep their size, so the margin must not shrink with the tree.
    const scaleFor = (room: number, span: number) =>
      Math.min(room / (span + BRANCH_MARGIN), Math.max(room - BRANCH_MARGIN, 1) / span);
    const scale = Math.min(
      scaleFor(this.width, right - left),
      scaleFor(this.height, bottom - top),
      mostScale,
    );
    this.behaviour.scaleTo(this.surface, scale);
    this.behaviour.translateTo(this.surface, (left + right) / 2, (top + bottom) / 2);
  }

  /** Zoom, keeping a node where it is if one is given. */
  zoomBy(factor: number, node?: TreeNode): void {
    const before = node && this.point(node);
    this.behaviour.scaleBy(this.surface, factor);
    if (node && before) this.put(node, before);
  }

  /** Pan so that a node is at a point of the pane, as nearly as the tree's edges allow. */
  put(node: TreeNode, point: Point): void {
    this.behaviour.translateTo(this.surface, ...node.place, point);
  }

  /** Pan no further than it takes to have a node well in sight. */
  reveal(node: TreeNode): void {
    const within = (value: number, span: number) => Math.min(Math.max(value, span * 0.2), span * 0.65);
    const [x, y] = this.point(node);
    this.put(node, [within(x, this.width), within(y, this.height)]);
  }

  get wholeScale(): number {
    return Math.min(this.fill(0), this.fill(1), MOST_FIT);
  }

  /** The scale at which an axis fills the pane. */
  private fill(axis: 0 | 1): number {
    const room = (axis === 0 ? this.width : this.height) - 2 * PADDING;
    return Math.max(room, 1) / this.size[axis];
  }

  /** An axis that has room to spare spreads out, but only so far. */
  private fit(axis: 0 | 1): number {
    return Math.min(this.fill(axis), Math.max(this.wholeScale, 1) * this.mostStretch);
  }

  private project(value: number, axis: 0 | 1, shift: number): number {
    const fit = this.fit(axis);
    if (this.scale >= fit) return value * this.scale + shift;
    return (axis === 0 ? this.width : this.height) / 2 + (value - this.size[axis] / 2) * fit;
  }
}
