// The explorer as a whole: keeps panes, transport and inspector in step with the model.
import type { AnyModel } from "@anywidget/types";
import { button, div, html, setAttributes, setText } from "../dom";
import { howToLeave, Keyboard } from "../keyboard";
import type { BaseReply } from "../link";
import { fitPage } from "./fit-page";
import { Inspector } from "./inspector";
import { Legend } from "./legend";
import type { Link } from "./link";
import { SearchMap } from "./map";
import { Pane } from "./pane";
import type { NodeGesture, Traits } from "./protocol";
import { Scene, type TreeNode } from "./scene";
import { Transport } from "./transport";
import { ViewTools } from "./view-tools";

/** The longest that systems allow between the halves of a double click, unless they are told to. */
const DOUBLE_CLICK_MS = 500;
/** To be seen whole side by side, two trees may have smaller text than one. */
const COMPARED_SCALE = 0.52;
const CONNECTION = {
  live: "",
  waiting: "Python is busy. The tree still plays, and the chosen node will follow.",
  gone: "The kernel has stopped, so nodes can't be opened. Run this cell again.",
};

export class Explorer {
  private readonly element: HTMLElement;
  private readonly panes: Pane[];
  private active: Pane | undefined;
  private readonly transport = new Transport((step) => this.setStep(step));
  private readonly predictButton = button("Predict", () => this.togglePredict(), {
    class: "spider-explorer-button",
    title: "Ask what each next step will be",
  });
  private readonly inspector: Inspector;
  private readonly tools: ViewTools;
  private readonly legend = new Legend();
  private readonly notice = html("div", { class: "spider-explorer-notice", role: "alert" });
  private readonly working = div("spider-explorer-working");
  private readonly wayOut = html("div", { class: "spider-explorer-way-out", "aria-live": "polite" });
  private readonly announcer = html("div", { class: "spider-explorer-announcer", role: "status" });
  private readonly stops: (() => void)[] = [];
  private folded: number[][];
  private judged = "";
  private refusal = "";
  /** Whether the next question lies beyond the steps that Python has told. */
  private isSeeking = false;
  private sendTimer?: ReturnType<typeof setTimeout>;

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
    const scenes = model.get("_scenes").map((packed) => new Scene(packed));
    this.panes = scenes.map((scene, index) => this.paneOf(scene, index, scenes.length > 1));
    this.tools = new ViewTools(model, this.panes, () => this.toggleFullScreen());
    this.transport.element.append(this.predictButton);
    const panes = div("spider-explorer-panes", ...this.panes.map((pane) => pane.element));
    const side = div(
      "spider-explorer-side",
      ...this.panes.map(({ panel }) => panel.element),
      this.inspector.element,
    );
    const listings = div("spider-explorer-listings", ...this.panes.map(({ listing }) => listing.element));
    const foot = div("spider-explorer-foot", this.legend.element, this.tools.element);
    const hasCode = scenes.some(({ packed }) => packed.hasCode);
    this.element = div(
      "spider-explorer-root",
      this.transport.element,
      this.notice,
      div("spider-explorer-body", panes, hasCode && listings, side, foot, this.working),
      this.wayOut,
      this.announcer,
    );
    setAttributes(this.element, {
      role: "group",
      "aria-label": "Tree explorer",
      tabindex: -1,
      "data-panes": scenes.length,
      "data-wide-game": String(scenes.some(({ packed }) => packed.columns > 5)),
    });
    new Keyboard(this.element, () => link.health === "gone");
    this.element.addEventListener("keydown", (event) => this.press(event));
    for (const type of ["pointerdown", "focusout"]) {
      this.element.addEventListener(type, () => setText(this.wayOut, ""));
    }

    this.showScenes();
    this.stops.push(link.subscribe(() => this.showView()));
    this.on("_layouts", () => this.showLayouts(false));
    this.on("_stories", () => {
      this.followSearch();
      // Not at once: a change that is made while one from Python is applied would not be sent.
      setTimeout(() => this.isSeeking && this.seekQuestion());
    });
    this.on("step", () => this.followSearch());
    this.on("predict", () => this.showStep());
    this.on("show", () => this.showPictures());
    this.on("_scenes", () => this.replaceScenes());
    host.append(this.element);
    this.stops.push(fitPage(this.element, model));
  }

  close(): void {
    this.element.remove();
    clearTimeout(this.sendTimer);
    for (const stop of this.stops) stop();
    for (const pane of this.panes) pane.dispose();
    this.transport.pause();
  }

  private on(name: keyof Traits, handler: () => void): void {
    this.model.on(`change:${name}`, handler);
    this.stops.push(() => this.model.off(`change:${name}`, handler));
  }

  private paneOf(scene: Scene, index: number, hasRival: boolean): Pane {
    const gestures = {
      select: (node: TreeNode) => {
        this.select(pane, node);
        pane.follow();
      },
      send: (node: TreeNode, mayDouble: boolean) => this.send(pane, node, mayDouble),
      fold: (node: TreeNode) => this.fold(pane, node),
      answer: (given: boolean | number, isPlace = false) => {
        this.link.send({ type: "answer", step: pane.scene.step, given, isPlace });
        gestures.stepOn();
      },
      stepOn: () => this.setStep(this.model.get("step") + 1),
      stepTo: (step: number) => this.setStep(step),
      seekQuestion: () => this.seekQuestion(),
    };
    const styles = { ...this.model.get("_styles"), ...(hasRival && { legibleScale: COMPARED_SCALE }) };
    const map = this.model.get("_maps")[index];
    const pane: Pane = new Pane(scene, styles, gestures, hasRival, map ? new SearchMap(map, styles) : null);
    return pane;
  }

  private toggleFullScreen(): void {
    const { element } = this;
    (element.matches(":fullscreen") ? document.exitFullscreen() : element.requestFullscreen()).catch(() =>
      this.showNotice("This page is not allowed to fill the screen."),
    );
  }

  private setStep(step: number): void {
    this.isSeeking = false;
    this.model.set("step", step);
    this.model.save_changes();
  }

  /** Go to the next question, or to the end. In a long search that may take several stretches. */
  private seekQuestion(): void {
    const scene = this.panes.find((pane) => pane.scene.packed.asks)?.scene;
    if (!scene || scene.isFinished || !this.model.get("predict")) return;
    this.transport.pause();
    const [step, isTold] = [scene.nextQuestion, scene.news !== undefined];
    const isThere = this.isSeeking && scene.news?.question;
    if (isTold && !isThere) this.setStep(step);
    this.isSeeking = !(scene.news?.question || scene.isFinished);
  }

  private togglePredict(): void {
    const isOn = !this.model.get("predict");
    this.model.set("predict", isOn);
    const isOver = this.panes.every(({ scene }) => scene.isFinished);
    this.setStep(isOn && isOver ? 0 : this.model.get("step"));
    if (isOn) for (const pane of this.panes) pane.comeClose();
  }

  private showScenes(): void {
    this.showLayouts(true);
    this.showPictures();
    this.showSelection();
  }

  private showPictures(): void {
    const show = this.model.get("show");
    const hasTree = show !== "map" || !this.model.get("_maps").every(Boolean);
    setAttributes(this.element, { "data-show": show, "data-has-tree": String(hasTree) });
    for (const pane of this.panes) pane.showPictures(show);
    this.tools.show(show);
    this.legend.list(this.panes.flatMap(({ legends }) => legends));
    this.showStep();
  }

  /** Only a fold or a verdict is worth going through all the nodes again. */
  private showView(): void {
    const { verdict, score } = this.link.view;
    const [before, judged] = [JSON.stringify(this.folded), JSON.stringify([verdict, score])];
    const isJudged = judged !== this.judged;
    [this.folded, this.judged] = [this.link.folded, judged];
    if (isJudged || JSON.stringify(this.folded) !== before) this.showStep();
    if (isJudged && verdict) this.announceStep();
    this.showSelection();
    this.showNotice(this.refusal);
    setText(this.working, this.link.view.working ?? "");
  }

  private showNotice(refusal: string): void {
    this.refusal = refusal;
    setText(this.notice, CONNECTION[this.link.health] || refusal);
  }

  private showLayouts(isNewScene: boolean): void {
    for (const [index, pane] of this.panes.entries()) {
      pane.takeLayouts(this.model.get("_layouts")[index] ?? [], isNewScene);
    }
  }

  private showStep(): void {
    const [step, stories] = [this.model.get("step"), this.model.get("_stories")];
    const canPredict = stories.some(({ steps }) => steps.some(({ question }) => question));
    const isPredicting = this.model.get("predict");
    for (const [index, pane] of this.panes.entries()) {
      const story = stories[index];
      if (story && story !== pane.scene.story) pane.scene.tell(story);
      pane.scene.show(step, this.folded[index] ?? []);
      pane.update(isPredicting, this.link.view);
    }
    this.predictButton.hidden = !(canPredict || isPredicting);
    this.predictButton.setAttribute("aria-pressed", String(isPredicting));
    this.transport.show(
      step,
      Math.max(...this.panes.map(({ scene }) => scene.packed.lastStep)),
      isPredicting,
    );
    this.legend.show(step);
    this.inspector.explain(this.panes.some(({ narrator }) => narrator.question?.about === null));
    if (this.panes.some(({ narrator }) => narrator.question)) this.transport.pause();
    this.showDetail();
  }

  private followSearch(): void {
    this.showStep();
    // Python is asked even about the same node, whose numbers may have changed.
    const node = this.active?.scene.current ?? this.active?.selected;
    if (this.active && node) this.select(this.active, node);
    for (const pane of this.panes) {
      if (pane.scene.current) pane.follow(pane.scene.current);
      pane.showChoices();
    }
    if (!this.transport.isPlaying) this.announceStep();
  }

  private announceStep(): void {
    this.announcer.textContent = this.panes.map(({ narrator }) => narrator.element.textContent).join(" ");
  }

  private replaceScenes(): void {
    const wasLegible = this.active?.isLegible;
    for (const [index, pane] of this.panes.entries()) {
      const packed = this.model.get("_scenes")[index];
      if (packed) pane.scene = new Scene(packed);
    }
    this.folded = this.link.folded;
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

  private select(pane: Pane, node: TreeNode, type: NodeGesture["type"] = "select"): Promise<BaseReply> {
    clearTimeout(this.sendTimer);
    const reply = this.link.send({ type, pane: this.panes.indexOf(pane), key: node.key });
    if (!this.transport.isPlaying) {
      this.announcer.textContent = [pane.scene.describe(node), ...pane.scene.labels(node)].join(", ");
    }
    return reply;
  }

  /** A double click only folds, so the table waits until it is clear that this is none. */
  private async send(pane: Pane, node: TreeNode, mayDouble: boolean): Promise<void> {
    this.transport.pause();
    if (mayDouble && this.link.view.hasTable) {
      this.select(pane, node);
      this.sendTimer = setTimeout(() => this.send(pane, node, false), DOUBLE_CLICK_MS);
      return;
    }
    const { refused } = await this.select(pane, node, "send");
    this.showNotice(refused ? `The table stays where it is: ${refused}.` : "");
  }

  private fold(pane: Pane, node: TreeNode): void {
    if (node.isFolded || pane.scene.hasChildren(node))
      this.select(pane, node, node.isFolded ? "unfold" : "fold");
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const wantsOut = event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
    setText(this.wayOut, wantsOut ? howToLeave("explorer") : "");
    if (wantsOut) event.preventDefault();
    const isControlsOwn = target.matches("select") || (event.key === " " && target.matches("button"));
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (isControlsOwn || hasModifier) return;
    if (event.key.toLowerCase() === "n") this.seekQuestion();
    else if (this.transport.press(event.key)) event.preventDefault();
  }
}
