// One view of the widget: puts the parts together and turns their requests into gestures.
import { heightLimit, keepKeys } from "../host";
import { spriteSheet } from "./art";
import { Banner } from "./banner";
import { div, html, setPixels } from "./dom";
import { Felt } from "./felt";
import { Keys } from "./keys";
import { feltHeight, NARROW } from "./layout";
import type { Link } from "./link";
import { followTheme, restoreColours } from "./look";
import { shake } from "./motion";
import { PANELS, type PanelName } from "./panels/catalogue";
import { Panels } from "./panels/frame";
import { Playback } from "./playback";
import { Pointer } from "./pointer";
import { type Gesture, type Grip, type Place, type Reply, UNKNOWN, type View } from "./protocol";
import { predict } from "./scene";
import { Timeline } from "./timeline";
import { Toolbar } from "./toolbar";
import { dealName, narrate, stepName } from "./words";

/** The width that the move list takes from the felt, where the felt can spare it. */
const ASIDE = 226;

export class Table {
  readonly root = html("div", {
    class: "sw-table",
    tabindex: 0,
    role: "application",
    "aria-label": "Spider Solitaire. Press question mark for the keys, Escape to leave.",
    "data-jp-suppress-context-menu": "true",
  });
  readonly felt = new Felt();
  readonly banner = new Banner(this);
  readonly panels = new Panels(this);
  readonly playback = new Playback(this);
  readonly keys = new Keys(this);
  readonly pointer = new Pointer(this);
  private readonly toolbar = new Toolbar(this);
  private readonly timeline = new Timeline(this);
  private readonly announcer = html("div", { class: "sw-announcer", "aria-live": "polite" });
  private readonly stage = div("sw-stage", this.felt.element, this.panels.element);
  private readonly stops: (() => void)[];
  private width = 0;
  private windowHeight = 0;
  private room = Infinity;
  private previous?: View;

  constructor(
    readonly link: Link,
    host: HTMLElement,
  ) {
    const { root } = this;
    keepKeys(root);
    restoreColours(root);
    root.append(spriteSheet(), this.toolbar.element, this.stage, this.banner.element, this.timeline.element);
    root.append(this.announcer);
    host.classList.add("sw-host");
    host.append(root);
    // After a click on a button, keys should play the game rather than press that button again.
    root.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && !this.panels.current && !(target instanceof HTMLInputElement)) this.focus();
    });
    this.felt.element.addEventListener("pointerdown", () => this.focus());
    // The host renders a widget detached, so its size is known only later.
    const observer = new ResizeObserver(() => {
      if (this.stage.clientWidth !== this.width) this.windowHeight = window.innerHeight;
      this.width = this.stage.clientWidth;
      this.room = this.roomForFelt();
      followTheme(root, host);
      frame = requestAnimationFrame(() => this.draw());
    });
    let frame = 0;
    observer.observe(this.stage);
    const ticker = setInterval(() => {
      followTheme(root, host);
      if (link.health !== "gone") this.felt.tray.drawClock();
      const before = this.room;
      this.room = this.roomForFelt();
      if (this.room !== before) this.draw();
    }, 500);
    this.stops = [
      link.subscribe((refusal) => (refusal ? this.banner.say(refusal, "refusal") : this.draw())),
      () => observer.disconnect(),
      () => cancelAnimationFrame(frame),
      () => clearInterval(ticker),
    ];
  }

  get view(): View {
    return this.link.view;
  }

  /** What can be picked up, or null until Python has answered the last move. */
  get grips(): Grip[] | null {
    return this.link.settled ? this.view.grips : null;
  }

  gripAt(place: Place): (grip: Grip) => boolean {
    return ({ column, index }) => column === place.column && index === place.index;
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.width = 0;
    this.playback.set("off");
    this.banner.forget();
    this.root.remove();
  }

  /** Sends a gesture and shows what Python says to it. */
  async ask(gesture: Gesture, predicted = false): Promise<Reply> {
    if (this.link.health === "gone") return { refused: "the kernel has stopped" };
    const reply = await this.link.send(gesture, predicted);
    if (reply.refused) this.banner.say(reply.refused, "refusal");
    else if (reply.said) this.banner.say(reply.said, "plain");
    return reply;
  }

  /** The same for something the player did, which ends any passing message or playback. */
  act(gesture: Gesture, predicted = false): Promise<Reply> {
    this.banner.forget();
    this.playback.set("off");
    return this.ask(gesture, predicted);
  }

  async move(column: number, index: number | null, chosen: number | null): Promise<void> {
    const cards = this.felt.cards.from({ column, index: index ?? -1 });
    const face = index === null ? null : (cards[0]?.face ?? null);
    if (face === UNKNOWN && cards.length === 1) return this.open("fill");
    const grip = index === null ? undefined : this.grips?.find(this.gripAt({ column, index }));
    const target = chosen ?? grip?.targets[0] ?? null;
    const likely = target !== null && (!this.grips || Boolean(grip?.targets.includes(target)));
    const { refused } = await this.act({ type: "move", column, index, face, target }, likely);
    if (refused) for (const { element } of cards) shake(element.firstElementChild ?? element);
  }

  async deal(): Promise<void> {
    const { refused } = await this.act({ type: "deal" });
    if (!refused) return;
    shake(this.felt.tray.stock);
    this.felt.surface.querySelectorAll(".sw-empty").forEach(shake);
  }

  playHint(): void {
    this.playback.start("playHint", 2);
  }

  open(name: PanelName): void {
    if (this.panels.current === name) this.panels.close();
    else this.panels.show(name, PANELS[name](this));
  }

  announce(text: string): void {
    this.announcer.textContent = text;
  }

  get focused(): boolean {
    return this.root.contains((this.root.getRootNode() as Document | ShadowRoot).activeElement ?? null);
  }

  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  /** Hands the keyboard back to the notebook. */
  leave(): void {
    this.focus();
    this.root.blur();
    const cell = this.root.closest<HTMLElement>(".jp-Cell");
    (cell ?? this.root.parentElement?.closest<HTMLElement>("[tabindex]"))?.focus({ preventScroll: true });
  }

  /** Runs a change to the page, and keeps the focus on the table if the change removes what had it. */
  keepingFocus(change: () => void): void {
    const focused = this.focused;
    change();
    if (focused && !this.focused) this.focus();
  }

  draw(): void {
    if (this.width === 0) return;
    this.keepingFocus(() => {
      const { view, grips, felt } = this;
      const wanted = feltHeight(this.windowHeight, this.room, view.rules);
      const aside = this.panels.current === "moves" && this.width - ASIDE >= NARROW ? ASIDE : 0;
      setPixels(this.stage, { "--height": wanted, "--aside": aside });
      const height = this.root.matches(":fullscreen") ? this.stage.clientHeight : wanted;
      felt.draw(view, predict(view, this.link.predictions), this.width - aside, height);
      this.root.classList.toggle("sw-narrow", felt.metrics.narrow);
      this.root.classList.toggle("sw-gone", this.link.health === "gone");
      this.root.dataset.settled = String(grips !== null);
      if (grips) felt.dim(grips);
      felt.advise(grips ? view.coach : { hint: null, marks: [] });
      this.pointer.refresh();
      this.keys.refresh();
      this.toolbar.draw(view, grips !== null);
      this.timeline.draw(view);
      this.playback.refresh();
      this.banner.draw();
      this.panels.update();
      this.noteChange(view);
    });
  }

  private roomForFelt(): number {
    return heightLimit(this.root) - (this.root.offsetHeight - this.stage.offsetHeight);
  }

  private noteChange(view: View): void {
    const { previous, panels } = this;
    this.previous = view;
    if (previous?.version === view.version) {
      const [step] = view.coach.hint?.steps ?? [];
      if (step && view.hints > previous.hints) this.announce(`Hint: ${stepName(step, view)}.`);
      return;
    }
    if (panels.current === "won" || panels.current === "stuck") panels.close();
    if (!previous) return;
    const sameGame = previous.game === view.game;
    this.announce(sameGame ? narrate(previous, view) : `New game: deal ${dealName(view.rules)}.`);
    if (view.status === "playing" || this.timeline.seeking) return;
    if (view.status === "won" && sameGame) this.felt.celebrate(view);
    if (!panels.current) this.open(view.status);
  }
}
