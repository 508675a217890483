// One tree: its heading, its picture and its legend, and the gestures made on it.

import { div, html, setAttributes } from "../dom";
import { Camera } from "./camera";
import { iconButton } from "./icons";
import { legendEntries } from "./legend";
import { Painter } from "./painter";
import type { Looks, Place } from "./protocol";
import type { Direction, Scene, TreeNode } from "./scene";

const ZOOM_STEP = 2;
const CLICK_REACH = 30;
const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const KEYS =
  "Arrow keys move from node to node. Enter sends a node to the table and F folds it. " +
  "Space plays; comma and full stop step. Plus, minus, 0 and Z zoom. Escape leaves.";

export interface Gestures {
  select(node: TreeNode): void;
  send(node: TreeNode): void;
  fold(node: TreeNode): void;
}

export class Pane {
  readonly element: HTMLElement;
  readonly camera: Camera;
  /** The selection, if it is in this pane. */
  selected: TreeNode | undefined;
  private readonly painter: Painter;
  private readonly title = html("strong", { class: "spider-explorer-title" });
  private readonly summary = html("span", { class: "spider-explorer-summary" });
  private readonly omission = div("spider-explorer-omission");
  private readonly legend = html("ul", { class: "spider-explorer-legend" });
  private readonly surface: HTMLElement;
  private readonly observer = new ResizeObserver(() => this.resize());
  private frameRequest = 0;

  constructor(
    public scene: Scene,
    private readonly looks: Looks,
    private readonly gestures: Gestures,
  ) {
    this.painter = new Painter(looks);
    this.surface = div("spider-explorer-tree", this.painter.element);
    setAttributes(this.surface, { tabindex: 0, role: "application", "aria-description": KEYS });
    this.camera = new Camera(this.surface, scene, () => this.repaint());
    const tools = div(
      "spider-explorer-tools",
      iconButton("Zoom out (-)", "M-5 0H5", () => this.zoom(1 / ZOOM_STEP)),
      iconButton("Zoom in (+)", "M-5 0H5M0-5V5", () => this.zoom(ZOOM_STEP)),
      iconButton("Whole tree (0)", "M-6-6h3M-6-6v3M6-6h-3M6-6v3M-6 6h3M-6 6v-3M6 6h-3M6 6v-3", () =>
        this.camera.showWhole(),
      ),
    );
    const heading = div(
      "spider-explorer-heading",
      div("spider-explorer-names", this.title, " ", this.summary),
      tools,
    );
    this.element = div(
      "spider-explorer-pane",
      heading,
      this.surface,
      div("spider-explorer-foot", this.legend, this.omission),
    );

    this.surface.addEventListener("pointerdown", () => this.surface.focus({ preventScroll: true }));
    this.surface.addEventListener("click", (event) => this.click(event));
    this.surface.addEventListener("keydown", (event) => this.press(event));
    this.observer.observe(this.surface);
  }

  get isLegible(): boolean {
    return this.camera.scale >= this.looks.legibleScale;
  }

  /** Show the scene as it now stands. */
  update(): void {
    const { title, summary, omission } = this.scene.packed;
    this.title.textContent = title;
    this.summary.textContent = summary;
    this.omission.textContent = omission;
    this.surface.setAttribute("aria-label", `${title} tree`);
    this.legend.replaceChildren(...legendEntries(this.scene, this.looks));
    this.repaint();
  }

  /** Take in new places. The selected node stays where it is. */
  rearrange(places: Place[]): void {
    const anchor = this.selected;
    const before = anchor && this.camera.point(anchor);
    this.scene.setPlaces(places);
    if (this.camera.width === 0) return;
    this.resize();
    if (anchor && before) this.camera.put(anchor, before);
  }

  /** Bring the selection into sight. */
  follow(): void {
    if (this.selected && this.camera.width > 0) this.camera.reveal(this.scene.standIn(this.selected));
  }

  /** Zoom in on the selection until it can be read. */
  comeClose(): void {
    if (this.camera.width > 0 && !this.isLegible) {
      this.camera.zoomBy(0.85 / this.camera.scale, this.selected);
    }
    this.follow();
  }

  showBranch(): void {
    if (this.selected) this.camera.showOnly(this.scene.branch(this.scene.standIn(this.selected)));
  }

  repaint(): void {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      const ringed = this.selected ?? (this.scene.isFinished ? undefined : this.scene.current);
      if (this.camera.width > 0)
        this.painter.paint(this.scene, this.camera, ringed && this.scene.standIn(ringed));
    });
  }

  dispose(): void {
    this.observer.disconnect();
    cancelAnimationFrame(this.frameRequest);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.surface;
    if (clientWidth === 0) return;
    const isFirst = this.camera.width === 0;
    this.camera.frame(this.scene, clientWidth, clientHeight);
    if (isFirst && this.scene.packed.present >= 0) this.comeClose();
  }

  private zoom(factor: number): void {
    this.camera.zoomBy(factor, this.selected && this.scene.standIn(this.selected));
  }

  private click(event: MouseEvent): void {
    const node = this.nodeAt(event);
    if (node && event.detail === 2) this.gestures.fold(node);
    else if (node) this.gestures.send(node);
  }

  private nodeAt({ clientX, clientY }: MouseEvent): TreeNode | undefined {
    const { left, top } = this.surface.getBoundingClientRect();
    let [nearest, reach]: [TreeNode | undefined, number] = [undefined, CLICK_REACH];
    for (const node of this.scene.nodes) {
      const [x, y] = this.camera.point(node);
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (node.isShown && distance < reach) [nearest, reach] = [node, distance];
    }
    return nearest;
  }

  private press(event: KeyboardEvent): void {
    const start = this.selected ?? this.scene.nodes[0];
    if (!start || event.ctrlKey || event.metaKey || event.altKey) return;
    const node = this.scene.standIn(start);
    const direction = ARROWS[event.key];
    if (direction) this.gestures.select((this.selected && this.scene.neighbour(node, direction)) ?? node);
    else if (event.key === "Enter" && !event.shiftKey) this.gestures.send(node);
    else if (event.key.toLowerCase() === "f") this.gestures.fold(node);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key.toLowerCase() === "z") this.showBranch();
    else if (event.key === "0") this.camera.showWhole();
    else return;
    event.preventDefault();
  }
}
