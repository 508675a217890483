// Pan and zoom. A search tree is far wider than it is tall, or the reverse, so an axis stops
// shrinking once all of it is in sight: zoomed right out, any tree fills the pane.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Scene, TreeNode } from "./scene";

export type Point = [x: number, y: number];

const PADDING = 10;
const MOST_ZOOM = 2;

export class Camera {
  width = 0;
  height = 0;
  private size: Point = [1, 1];
  private transform = zoomIdentity;
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly surface;

  constructor(
    element: HTMLElement,
    private scene: Scene,
    onMove: () => void,
  ) {
    this.behaviour
      .clickDistance(4)
      .filter((event: WheelEvent | MouseEvent) =>
        // The wheel scrolls the notebook, until the tree has been clicked.
        event.type === "wheel" ? event.ctrlKey || element.matches(":focus") : !event.button,
      )
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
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

  /** Take in a new scene, new places or a new size of pane. A tree seen whole stays whole. */
  frame(scene: Scene, width: number, height: number): void {
    const wasWhole = this.width === 0 || Math.abs(this.scale - this.wholeScale) < 1e-9;
    [this.scene, this.width, this.height] = [scene, width, height];
    this.size = [scene.slots * scene.packed.slot, scene.rows * scene.packed.row];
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
    const [x, y] = this.worldPoint(node);
    return [this.project(x, 0, this.transform.x), this.project(y, 1, this.transform.y)];
  }

  showWhole(): void {
    this.behaviour.scaleTo(this.surface, this.wholeScale);
  }

  /** Fill the pane with some nodes, at no more than full size. */
  showOnly(nodes: TreeNode[]): void {
    const { slot, row } = this.scene.packed;
    const span = (axis: 0 | 1): Point => {
      const values = nodes.map((node) => this.worldPoint(node)[axis]);
      return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    };
    const [[left, right], [top, bottom]] = [span(0), span(1)];
    const scale = Math.min(this.width / (right - left + 2 * slot), this.height / (bottom - top + 2 * row), 1);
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
    this.behaviour.translateTo(this.surface, ...this.worldPoint(node), point);
  }

  /** Pan no further than it takes to have a node well in sight. */
  reveal(node: TreeNode): void {
    const within = (value: number, span: number) => Math.min(Math.max(value, span * 0.2), span * 0.75);
    const [x, y] = this.point(node);
    this.put(node, [within(x, this.width), within(y, this.height)]);
  }

  private get wholeScale(): number {
    return Math.min(this.fit(0), this.fit(1));
  }

  /** The scale at which an axis is all in sight. */
  private fit(axis: 0 | 1): number {
    const room = (axis === 0 ? this.width : this.height) - 2 * PADDING;
    return Math.min(Math.max(room, 1) / this.size[axis], 1);
  }

  private project(value: number, axis: 0 | 1, shift: number): number {
    const fit = this.fit(axis);
    if (this.scale >= fit) return value * this.scale + shift;
    return (axis === 0 ? this.width : this.height) / 2 + (value - this.size[axis] / 2) * fit;
  }

  private worldPoint(node: TreeNode): Point {
    const { slot, row, above } = this.scene.packed;
    return [(node.place + 0.5) * slot, node.depth * row + above];
  }
}
