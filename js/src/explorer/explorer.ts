// The explorer as a whole: keeps panes, transport and inspector in step with the model.
import type { AnyModel } from "@anywidget/types";
import { div, html, setAttributes } from "../dom";
import { heightLimit, keepKeys, releaseKeys } from "../host";
import type { BaseReply } from "../link";
import { Inspector } from "./inspector";
import type { Link } from "./link";
import { Pane } from "./pane";
import type { Gesture, Traits } from "./protocol";
import { Scene, type TreeNode } from "./scene";
import { Transport } from "./transport";

const [LOWEST_PANE, HIGHEST_PANE] = [260, 600];

export class Explorer {
  private readonly element: HTMLElement;
  private readonly panes: Pane[];
  private active: Pane | undefined;
  private readonly transport = new Transport((step) => this.setStep(step));
  private readonly inspector: Inspector;
  private readonly announcer = html("div", { class: "spider-explorer-announcer", role: "status" });
  private readonly stops: (() => void)[] = [];
  private readonly observer = new ResizeObserver(() => this.fitHost());
  private folded: number[][];

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly link: Link,
    host: HTMLElement,
  ) {
    this.folded = link.folded;
    this.inspector = new Inspector(
      link.view.hasTable,
      () => this.active?.selected && this.fold(this.active, this.active.selected),
      () => this.active?.showBranch(),
    );
    this.panes = model.get("_scenes").map((packed) => {
      const pane: Pane = new Pane(new Scene(packed), model.get("_looks"), {
        select: (node) => {
          this.select(pane, node);
          pane.follow();
        },
        send: (node) => this.send(pane, node),
        fold: (node) => this.fold(pane, node),
      });
      return pane;
    });
    const panes = div("spider-explorer-panes", ...this.panes.map((pane) => pane.element));
    const body = div("spider-explorer-body", panes, this.inspector.element);
    this.element = div("spider-explorer-root", this.transport.element, body, this.announcer);
    setAttributes(this.element, {
      role: "group",
      "aria-label": "Tree explorer",
      tabindex: -1,
      "data-panes": this.panes.length,
      "data-wide-game": String(this.panes.some(({ scene }) => scene.packed.columns > 5)),
    });
    keepKeys(this.element);
    this.setPaneHeight(this.paneHeight());
    this.element.addEventListener("keydown", (event) => this.press(event));

    this.showScenes();
    this.stops.push(link.subscribe(() => this.showView()));
    this.on("_places", () => this.showPlaces());
    this.on("step", () => this.followSearch());
    this.on("_scenes", () => this.replaceScenes());
    host.append(this.element);
    this.observer.observe(this.element);
  }

  close(): void {
    this.element.remove();
    this.observer.disconnect();
    for (const stop of this.stops) stop();
    for (const pane of this.panes) pane.dispose();
    this.transport.pause();
  }

  private on(name: keyof Traits, handler: () => void): void {
    this.model.on(`change:${name}`, handler);
    this.stops.push(() => this.model.off(`change:${name}`, handler));
  }

  private setStep(step: number): void {
    this.model.set("step", step);
    this.model.save_changes();
  }

  private paneHeight(): number {
    // A game's history will grow, so it gets room to start with.
    const heights = this.panes.map(
      ({ scene }) => Math.max(scene.rows, scene.packed.present < 0 ? 0 : 6) * scene.packed.row,
    );
    return Math.round(
      Math.min(Math.max(...heights.map((height) => height * 0.9), LOWEST_PANE), HIGHEST_PANE),
    );
  }

  private setPaneHeight(height: number): void {
    this.element.style.setProperty("--spider-explorer-height", `${height}px`);
  }

  /** Once on the page, give up height if that saves the host from scrolling the output. */
  private fitHost(): void {
    if (this.element.offsetHeight === 0) return;
    this.observer.disconnect();
    requestAnimationFrame(() => {
      const excess = this.element.offsetHeight - heightLimit(this.element);
      const height = this.paneHeight() - excess;
      if (excess > 0 && height >= LOWEST_PANE) this.setPaneHeight(height);
    });
  }

  private showScenes(): void {
    this.showPlaces();
    this.showStep();
    this.showSelection();
  }

  /** Only a fold is worth going through all the nodes again. */
  private showView(): void {
    const before = JSON.stringify(this.folded);
    this.folded = this.link.folded;
    if (JSON.stringify(this.folded) !== before) this.showStep();
    this.showSelection();
  }

  private showPlaces(): void {
    for (const [index, pane] of this.panes.entries()) pane.rearrange(this.model.get("_places")[index] ?? []);
  }

  private showStep(): void {
    const step = this.model.get("step");
    for (const [index, pane] of this.panes.entries()) {
      pane.scene.show(step, this.folded[index] ?? []);
      pane.update();
    }
    this.transport.show(step, Math.max(...this.panes.map(({ scene }) => scene.packed.lastStep)));
    this.showDetail();
  }

  private followSearch(): void {
    this.showStep();
    const current = this.active?.scene.current;
    if (this.active && current) this.select(this.active, current);
    for (const pane of this.panes) {
      if (pane.scene.current && pane.camera.width > 0)
        pane.camera.reveal(pane.scene.standIn(pane.scene.current));
    }
  }

  private replaceScenes(): void {
    const wasLegible = this.active?.isLegible;
    for (const [index, pane] of this.panes.entries()) {
      const packed = this.model.get("_scenes")[index];
      if (packed) pane.scene = new Scene(packed);
    }
    this.showScenes();
    if (wasLegible) this.active?.comeClose();
    else this.active?.follow();
  }

  private showSelection(): void {
    const choice = this.link.selected;
    this.active = this.panes[choice.pane];
    for (const pane of this.panes) {
      pane.selected = pane === this.active ? pane.scene.node(choice.key) : undefined;
      pane.repaint();
    }
    this.showDetail();
  }

  private showDetail(): void {
    const [detail, choice] = [this.link.view.detail, this.link.selected];
    const node = this.active?.selected;
    if (!this.active || !node) return;
    const isAnswered = detail.pane === choice.pane && detail.key === choice.key;
    this.inspector.show(this.active.scene, node, isAnswered ? detail : null);
  }

  private select(pane: Pane, node: TreeNode, type: Gesture["type"] = "select"): Promise<BaseReply> {
    const reply = this.link.send({ type, pane: this.panes.indexOf(pane), key: node.key });
    if (!this.transport.isPlaying) {
      const lines = pane.scene.isLabelled(node) ? node.lines : [];
      this.announcer.textContent = [pane.scene.describe(node), ...lines].join(", ");
    }
    return reply;
  }

  private async send(pane: Pane, node: TreeNode): Promise<void> {
    this.transport.pause();
    const { refused } = await this.select(pane, node, "send");
    this.inspector.showNotice(refused ? `The table stays where it is: ${refused}.` : "");
  }

  private fold(pane: Pane, node: TreeNode): void {
    if (node.children.length > 0) this.select(pane, node, node.isFolded ? "unfold" : "fold");
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (event.key === "Escape" || (event.key === "Enter" && event.shiftKey)) {
      event.preventDefault();
      releaseKeys(this.element);
      return;
    }
    const isControlsOwn = target.matches("select") || (event.key === " " && target.matches("button"));
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (!isControlsOwn && !hasModifier && this.transport.press(event.key)) event.preventDefault();
  }
}
