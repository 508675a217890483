// One tree: its heading, its sentence, its picture, its map, its frontier or its code, and the gestures made on it.

import { div, html, setAttributes, setText } from "../dom";
import { Camera, PADDING } from "./camera";
import { Listing } from "./listing";
import type { SearchMap } from "./map";
import { Narrator } from "./narrator";
import { Painter } from "./painter";
import { SidePanel } from "./panel";
import type { Layout, Point, Styles, Traits, View } from "./protocol";
import { bestLayout, type Direction, type Scene, type TreeNode } from "./scene";

export const ZOOM_STEP = 1.6;
const CLOSE_SCALE = 0.85;
/** A tree that grows as it is unfolded is read closely, so it is not shrunk below this to fit. */
const UNFOLDED_SCALE = 0.78;
const CLICK_REACH = 14;
const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const PLAY_KEYS =
  "Space plays; comma and full stop step; N goes to the next question. Tab past the last control to leave.";
const KEYS = `Arrow keys move from node to node. Enter chooses a node and F folds it. Plus, minus, 0 and Z zoom. ${PLAY_KEYS}`;
const MAP_KEYS = `Arrow keys move among the places that have been reached, and Enter chooses one. ${PLAY_KEYS}`;

export interface Gestures {
  select(node: TreeNode): void;
  /** `mayDouble`: this click may turn out to be the first half of a double click. */
  send(node: TreeNode, mayDouble: boolean): void;
  fold(node: TreeNode): void;
  /** Yes or no, or the key of a node, which may stand for its place on the map. */
  answer(given: boolean | number, isPlace?: boolean): void;
  stepOn(): void;
  stepTo(step: number): void;
  seekQuestion(): void;
}

export class Pane {
  readonly element: HTMLElement;
  readonly panel: SidePanel;
  readonly listing = new Listing((node) => this.choose(node, false));
  readonly narrator: Narrator;
  /** The selection, if it is in this pane. */
  selected: TreeNode | undefined;
  private readonly camera: Camera;
  private readonly painter: Painter;
  private readonly title = html("strong", { class: "spider-explorer-title" });
  private readonly summary = html("span", { class: "spider-explorer-summary" });
  private readonly omission = div("spider-explorer-omission");
  private readonly surface: HTMLElement;
  private readonly observer = new ResizeObserver(() => this.resize());
  private layouts: Layout[] = [];
  private chosen = 0;
  private step = 0;
  private frameRequest = 0;

  constructor(
    public scene: Scene,
    private readonly styles: Styles,
    private readonly gestures: Gestures,
    hasRival: boolean,
    private readonly map: SearchMap | null,
  ) {
    this.painter = new Painter(styles);
    this.narrator = new Narrator(gestures, () => this.focus());
    this.panel = new SidePanel(hasRival ? scene.packed.title : "", (node) => {
      if (this.scene.packed.isLayered) gestures.stepTo(node.changes[0]?.[0] ?? 0);
      if (!this.narrator.wantsNode) this.follow(node);
      this.choose(node, false);
    });
    this.surface = div("spider-explorer-tree", this.painter.element);
    setAttributes(this.surface, { tabindex: 0, role: "application", "aria-description": KEYS });
    this.camera = new Camera(this.surface, styles.mostStretch, () => this.repaint());
    const heading = div("spider-explorer-heading", this.title, " ", this.summary, this.omission);
    const pictures = div("spider-explorer-pictures", map?.element ?? null, this.surface);
    this.element = div("spider-explorer-pane", heading, this.narrator.element, pictures);

    this.surface.addEventListener("pointerdown", () => this.surface.focus({ preventScroll: true }));
    this.surface.addEventListener("click", (event) => this.click(event));
    this.surface.addEventListener("keydown", (event) => this.press(event));
    this.observer.observe(this.surface);
    if (map) this.listenTo(map);
  }

  /** Of what is in sight. */
  get legends() {
    const { map, styles, scene } = this;
    const tree = this.surface.hidden ? [] : [{ layers: styles.layers, legend: scene.packed.legend }];
    return map && !map.element.hidden ? [...tree, map.packed] : tree;
  }

  /** Without a map, the tree is shown whatever is asked. */
  showPictures(show: Traits["show"]): void {
    if (!this.map) return;
    this.map.element.hidden = show === "tree";
    this.surface.hidden = show === "map";
    this.repaint();
  }

  get isLegible(): boolean {
    return this.camera.scale >= this.styles.legibleScale;
  }

  /** Show the scene as it now stands. */
  update(isPredicting: boolean, view: View): void {
    const { scene } = this;
    const { title, summary, omission } = scene.packed;
    setText(this.title, title);
    setText(this.summary, scene.isFinished ? summary : (scene.news?.counts ?? ""));
    this.summary.title = this.summary.textContent;
    setText(this.omission, (isPredicting && !scene.isFinished) || this.surface.hidden ? "" : omission);
    this.surface.setAttribute("aria-label", `${title} tree`);
    this.narrator.show(scene, isPredicting, view);
    this.panel.show(scene, isPredicting);
    this.listing.show(scene);
    if (scene.step !== this.step && this.camera.width > 0 && this.bestIndex() !== this.chosen) this.resize();
    this.step = scene.step;
    this.repaint();
  }

  /** Take in new places. The selected node stays where it is, and a fold keeps the kind of layout. */
  takeLayouts(layouts: Layout[], isNewScene: boolean): void {
    const anchor = this.selected;
    const before = anchor && this.camera.point(anchor);
    const stages = (some: Layout[]) => some.map(({ until }) => until).join();
    const hasSameKinds = !isNewScene && stages(layouts) === stages(this.layouts);
    this.layouts = layouts;
    if (this.camera.width === 0) return;
    this.resize(!hasSameKinds);
    if (anchor && before && !isNewScene) this.camera.put(anchor, before);
  }

  /** Bring a node into sight. */
  follow(node = this.selected): void {
    if (node && this.camera.width > 0) this.camera.reveal(this.scene.standIn(node));
  }

  /** A question about a large game tree has all its answers in sight, unless the user has zoomed. */
  showChoices(): void {
    const { camera, narrator, scene } = this;
    const isLarge = camera.width > 0 && camera.wholeScale < this.styles.legibleScale;
    if (narrator.question && isLarge && !camera.isHeld && scene.choices.length > 0)
      camera.showOnly(scene.choices, CLOSE_SCALE);
  }

  /** Zoom in on the search, or the selection, until it can be read. */
  comeClose(): void {
    const node = this.scene.current ?? this.selected ?? this.scene.nodes[0];
    if (!node || this.camera.width === 0) return;
    const isSmall = this.camera.scale < UNFOLDED_SCALE && this.scene.nodes.some(({ unfolds }) => unfolds);
    if (!this.isLegible || isSmall) this.camera.zoomBy(CLOSE_SCALE / this.camera.scale);
    this.camera.put(this.scene.standIn(node), [this.camera.width / 2, this.camera.height * 0.65]);
    this.showChoices();
  }

  zoom(factor: number): void {
    const node = this.selected ?? this.scene.current;
    this.camera.isHeld = true;
    this.camera.zoomBy(factor, node && this.scene.standIn(node));
  }

  showWhole(): void {
    this.camera.showWhole();
  }

  showBranch(): void {
    this.camera.isHeld = true;
    if (this.selected) this.camera.showOnly(this.scene.branch(this.scene.standIn(this.selected)));
  }

  repaint(): void {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      const { scene, selected } = this;
      const focus = scene.node(this.narrator.question?.about ?? -1) ?? scene.current;
      if (this.map && !this.map.element.hidden)
        this.map.paint(scene.step, scene.isFinished, scene.news?.focus ?? -1, selected?.key ?? -1);
      if (this.camera.width === 0 || this.surface.hidden) return;
      this.painter.paint(
        scene,
        this.camera,
        focus && scene.standIn(focus),
        selected && scene.standIn(selected),
      );
    });
  }

  dispose(): void {
    this.observer.disconnect();
    this.panel.dispose();
    this.listing.dispose();
    cancelAnimationFrame(this.frameRequest);
  }

  private bestIndex(width = this.camera.width, height = this.camera.height): number {
    const box: Point = [width - 2 * PADDING, height - 2 * PADDING];
    return bestLayout(this.layouts, this.scene.step, box, this.styles.legibleScale);
  }

  private resize(choosesLayout = true): void {
    const { scene, styles } = this;
    const { clientWidth, clientHeight } = this.surface;
    if (clientWidth === 0 || clientHeight === 0) return;
    const [isFirst, wasLegible] = [this.camera.width === 0, this.isLegible];
    if (choosesLayout) this.chosen = this.bestIndex(clientWidth, clientHeight);
    const layout = this.layouts[this.chosen];
    if (layout) scene.layOut(layout);
    this.camera.frame(scene.size, clientWidth, clientHeight);
    // Only the outcome of a big search opens as an overview. Anything else is there to be read.
    const { isLayered, present } = scene.packed;
    const isForReading =
      scene.nodes.length <= styles.smallTree || !scene.isFinished || isLayered || present >= 0;
    if (isForReading && (isFirst || wasLegible || this.narrator.question)) this.comeClose();
  }

  private choose(node: TreeNode, mayDouble: boolean): void {
    if (this.narrator.wantsNode) this.gestures.answer(node.key);
    else this.gestures.send(node, mayDouble && this.scene.hasChildren(node));
  }

  private focus(): void {
    (this.surface.hidden ? this.map?.element : this.surface)?.focus({ preventScroll: true });
  }

  private listenTo(map: SearchMap): void {
    const name = `${this.scene.packed.title} map`;
    setAttributes(map.element, {
      tabindex: 0,
      role: "application",
      "aria-label": name,
      "aria-description": MAP_KEYS,
    });
    const choose = (key: number) => {
      const node = this.scene.present(key);
      if (key >= 0 && this.narrator.wantsNode) this.gestures.answer(key, true);
      else if (node) {
        this.gestures.send(node, false);
        this.follow(node);
      }
    };
    map.element.addEventListener("click", (event) => event.detail < 2 && choose(map.keyAt(event)));
    map.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
      const [node, direction] = [
        this.selected ?? this.scene.current ?? this.scene.nodes[0],
        ARROWS[event.key],
      ];
      if (!node || !(direction || event.key === "Enter")) return;
      event.preventDefault();
      if (direction) this.gestures.select(this.scene.present(map.keyBeside(node.key, direction)) ?? node);
      else choose(node.key);
    });
  }

  private click(event: MouseEvent): void {
    const node = this.nodeAt(event);
    if (node && event.detail < 2) this.choose(node, true);
    else if (node && event.detail === 2 && !this.narrator.question) this.gestures.fold(node);
  }

  private nodeAt({ clientX, clientY }: MouseEvent): TreeNode | undefined {
    const box = this.surface.getBoundingClientRect();
    const { scale } = this.camera;
    let [nearest, reach]: [TreeNode | undefined, number] = [undefined, CLICK_REACH];
    for (const node of this.scene.nodes) {
      if (!node.isShown || !node.shape) continue;
      const [x, y] = this.camera.point(node);
      const [across, down] = [clientX - box.left - x, clientY - box.top - y];
      const [[left, right], [top, bottom]] = [node.shape.wide, node.shape.tall];
      const distance = Math.hypot(
        Math.max(-left * scale - across, across - right * scale, 0),
        Math.max(-top * scale - down, down - bottom * scale, 0),
      );
      if (distance < reach) [nearest, reach] = [node, distance];
    }
    return nearest;
  }

  private press(event: KeyboardEvent): void {
    const start = this.selected ?? this.scene.nodes[0];
    if (!start || event.ctrlKey || event.metaKey || event.altKey) return;
    const node = this.scene.standIn(start);
    const direction = ARROWS[event.key];
    if (direction) this.gestures.select((this.selected && this.scene.neighbour(node, direction)) ?? node);
    else if (event.key === "Enter" && !event.shiftKey) this.choose(node, false);
    else if (event.key.toLowerCase() === "f") this.gestures.fold(node);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key.toLowerCase() === "z") this.showBranch();
    else if (event.key === "0") this.showWhole();
    else return;
    event.preventDefault();
  }
}
