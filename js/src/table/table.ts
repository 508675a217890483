// One view of the widget: puts the parts together, and gives each the few calls that it needs.
import { div, html, setPixels } from "../dom";
import { Fit } from "../fit";
import { Keyboard } from "../keyboard";
import { spriteSheet } from "./art";
import { Banner, type Message } from "./banner";
import { Felt } from "./felt";
import { tableHeight } from "./height";
import { type Commands, Keys } from "./keys";
import { NARROW } from "./layout";
import type { Link } from "./link";
import { followTheme, restoreColours } from "./look";
import { CONNECTION, gameMessage, playbackMessage, previewMessage, type Responses } from "./messages";
import { Mover, type Moves } from "./mover";
import { PANELS } from "./panels/catalogue";
import { fill } from "./panels/fill";
import { type Panel, type PanelActions, type PanelName, Panels } from "./panels/frame";
import { Playback } from "./playback";
import { Pointer } from "./pointer";
import { practiceMessage } from "./practice";
import type { Gesture, Grip, Reply, View } from "./protocol";
import { predict } from "./scene";
import { COACHING, isRemembered } from "./switches";
import { Timeline } from "./timeline";
import { Toolbar, type Tools } from "./toolbar";
import { narrate, opening, stepName } from "./words";

/** The width that a side panel takes from the felt, where the felt can spare it. The review would like more. */
const [ASIDE, WIDE_ASIDE] = [236, 324];
/** Below this height the bars are drawn thinner. */
const LOW = 400;
/** How often Python is asked to store the running clock, in case the kernel dies. */
const CLOCK_MS = 3000;

export class Table implements Commands, Moves, PanelActions, Responses, Tools {
  readonly root = html("div", {
    class: "sw-table",
    tabindex: 0,
    role: "application",
    "aria-label": "Spider Solitaire. Press question mark for the keys. Tab past the last control to leave.",
    "data-jp-suppress-context-menu": "true",
  });
  private readonly keyboard = new Keyboard(this.root, () => this.link.health === "gone");
  private readonly felt = new Felt();
  private readonly fit = new Fit(this.root);
  private readonly mover = new Mover(this.felt, this);
  private readonly keys = new Keys(this.root, this.felt, this.mover, this);
  private readonly pointer = new Pointer(this.felt, this.mover);
  private readonly banner = new Banner(() => this.draw());
  private readonly panels = new Panels(() => this.closePanel());
  private readonly playback = new Playback(this, () => this.draw());
  private readonly toolbar = new Toolbar(this);
  private readonly timeline = new Timeline(this);
  private readonly announcer = html("div", { class: "sw-announcer", "aria-live": "polite" });
  private readonly stage = div("sw-stage", this.felt.element, this.panels.element);
  private readonly stops: (() => void)[];
  private size = { width: 0, height: 0 };
  private previous?: View;
  /** The number of the game that was on the table when Practice began. */
  private gameLeft?: number;
  /** The player is looking through the history, where a win or a dead end is no news. */
  private browsing = false;

  constructor(
    private readonly link: Link,
    host: HTMLElement,
  ) {
    const { root } = this;
    restoreColours(root);
    root.append(spriteSheet(), this.toolbar.element, this.stage, this.banner.element, this.timeline.element);
    root.append(this.announcer);
    host.classList.add("sw-host");
    host.append(root);
    // After a click on a button or the slider, keys should play the game rather than work that control.
    root.addEventListener("click", ({ detail, target }) => {
      const isTyping = target instanceof Element && target.matches("textarea");
      if (detail > 0 && !this.panels.takesKeys && !isTyping) this.focus();
    });
    this.felt.element.addEventListener("pointerdown", () => this.focus());
    this.stops = [
      link.subscribe((reply) => (reply ? this.showReply(reply) : this.draw())),
      this.followPage(host),
    ];
    const names = COACHING.filter((name) => isRemembered(name) && !this.view.options[name]);
    // A table that has been shown before keeps its own switches, or a reload could add help to its game.
    const isNew = Object.keys(this.view.acks).length === 0;
    if (isNew && names.length > 0) link.send({ type: "recall", names });
  }

  get view(): View {
    return this.link.view;
  }

  get grips(): Grip[] | null {
    return this.link.settled ? this.view.grips : null;
  }

  get modal(): boolean {
    return this.panels.modal;
  }

  get isAsking(): boolean {
    return this.panels.name === "fill";
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.size.width = 0;
    this.playback.set("off");
    this.banner.forget();
    this.root.remove();
  }

  async ask(gesture: Gesture, predicted = false): Promise<Reply> {
    if (this.link.health === "gone") return { refused: "the kernel has stopped" };
    const reply = await this.link.send(gesture, predicted);
    this.showReply(reply);
    return reply;
  }

  act(gesture: Gesture, predicted = false): Promise<Reply> {
    this.browsing = ["goto", "branch", "bookmark", "mistake", "retry", "ownLine"].includes(gesture.type);
    this.banner.forget();
    this.playback.set("off");
    return this.ask(gesture, predicted);
  }

  async newDeal(): Promise<void> {
    const { refused } = await this.act({ type: "new" });
    if (!refused && this.modal) this.closePanel();
  }

  playHint(): void {
    this.play("playHint", 2);
  }

  playSolution(speed: number): void {
    this.play("playSolution", speed);
  }

  askForCard(column: number): void {
    if (this.view.following) this.show("fill", fill(this, column));
    // Python says why a card that nobody can name does not move.
    else this.act({ type: "move", column, index: null, face: null, target: null });
  }

  open(name: keyof typeof PANELS): void {
    if (this.panels.name === name) this.closePanel();
    else this.show(name, PANELS[name](this));
  }

  show(name: PanelName, panel: Panel): void {
    // A win made in a cell must not take the keyboard from the editor.
    this.panels.show(name, panel, this.keyboard.isHeld);
    this.draw();
  }

  closePanel(): void {
    this.panels.close();
    this.draw();
  }

  cancel(): boolean {
    if (this.pointer.dragging) this.pointer.cancel();
    else if (this.felt.look) this.act(this.felt.wayBack);
    else if (this.panels.name) this.closePanel();
    else if (this.playback.state !== "off") this.playback.set("off");
    else return false;
    return true;
  }

  toggleFullScreen(): void {
    const { root } = this;
    (root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen()).catch(() =>
      this.say("This page is not allowed to fill the screen.", "refusal"),
    );
  }

  say(text: string, tone: Message["tone"]): void {
    this.banner.say({ text, tone });
  }

  announce(text: string): void {
    this.announcer.textContent = text;
  }

  private showReply({ refused, said }: Reply): void {
    if (refused) this.say(refused, "refusal");
    else if (said) this.say(said, "plain");
  }

  private focus(): void {
    this.root.focus({ preventScroll: true });
  }

  private play(source: Playback["source"], speed: number): void {
    this.browsing = false;
    this.banner.forget();
    this.playback.start(source, speed);
  }

  /** Follows the page's size, scrolling and theme, and the clock. Returns the function that stops it. */
  private followPage(host: HTMLElement): () => void {
    const { root, link } = this;
    const refit = () => this.fit.update(tableHeight(root.clientWidth, this.view.rules));
    let frame = 0;
    // The host renders a widget detached, so its size is known only later.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        refit();
        followTheme(root, host);
        root.classList.toggle("sw-narrow", root.clientWidth < NARROW);
        root.classList.toggle("sw-low", root.clientHeight < LOW);
        this.size = { width: this.stage.clientWidth, height: this.stage.clientHeight };
        this.draw();
      });
    });
    observer.observe(this.stage);
    addEventListener("scroll", refit, { capture: true, passive: true });
    const ticker = setInterval(() => {
      refit();
      followTheme(root, host);
      if (link.health !== "gone") this.felt.tray.drawClock();
    }, 250);
    const saver = setInterval(() => {
      if (link.idle && this.view.clockStopsIn > 0) link.send({ type: "clock" });
    }, CLOCK_MS);
    return () => {
      observer.disconnect();
      removeEventListener("scroll", refit, { capture: true });
      cancelAnimationFrame(frame);
      clearInterval(ticker);
      clearInterval(saver);
    };
  }

  private draw(): void {
    const { width, height } = this.size;
    if (width === 0) return;
    const { view, grips, felt, panels } = this;
    this.notePractice(view);
    const wanted = panels.name === "review" ? WIDE_ASIDE : ASIDE;
    const aside = panels.beside && width - ASIDE >= NARROW ? Math.min(wanted, width - NARROW) : 0;
    setPixels(this.stage, { "--aside": aside });
    this.playback.refresh();
    this.banner.draw(this.message());
    felt.draw(view, predict(view, this.link.predictions), width - aside, height, this.banner.overlap);
    felt.element.inert = panels.modal;
    this.root.classList.toggle("sw-gone", this.link.health === "gone");
    this.root.classList.toggle("sw-graphed", panels.showsReport);
    this.root.dataset.settled = String(grips !== null);
    if (grips) felt.dim(grips);
    felt.advise(grips && !view.preview ? view.coach : { hint: null, marks: [] });
    felt.askAbout(panels.column);
    this.pointer.refresh();
    this.keys.refresh();
    this.toolbar.draw(view, grips !== null);
    this.timeline.draw(view);
    panels.update();
    this.noteChange(view);
  }

  private message(): Message {
    const { view, link } = this;
    if (link.health !== "live") return CONNECTION[link.health];
    const standing =
      previewMessage(view, this) ??
      playbackMessage(this.playback, view) ??
      (view.practice
        ? practiceMessage(view.practice, this)
        : gameMessage(view, this, this.panels.name === "review"));
    return this.banner.over(standing, view.coach.retry !== null);
  }

  /** The game's panel waits during Practice, and the same game is no news on return. */
  private notePractice(view: View): void {
    const { previous } = this;
    if (view.practice && previous && !previous.practice) {
      this.gameLeft = previous.game;
      this.panels.putAway();
    } else if (!view.practice && previous?.practice) {
      if (view.game === this.gameLeft) this.previous = view;
      this.panels.bringBack();
      this.announce("Back to your game.");
    }
  }

  private noteChange(view: View): void {
    const { previous, panels } = this;
    this.previous = view;
    if (previous?.version === view.version) {
      const [step] = view.coach.hint?.steps ?? [];
      if (step && view.hints > previous.hints) this.announce(`Hint: ${stepName(step, view)}.`);
      return;
    }
    if (!previous) return;
    const sameGame = previous.game === view.game;
    const outdated = sameGame ? ["won", "stuck"] : ["won", "stuck", "fill", "review"];
    if (outdated.includes(panels.name ?? "")) this.closePanel();
    this.announce(sameGame ? narrate(previous, view) : opening(view));
    const { browsing } = this;
    if (this.link.settled) this.browsing = false;
    if (view.status === "playing" || browsing) return;
    if (view.status === "won" && sameGame) this.felt.celebrate(view);
    if (!panels.modal) this.open(view.status);
  }
}
