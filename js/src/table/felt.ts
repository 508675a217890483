// The playing surface: draws a scene, and shows what is held, lit and hinted.

import { div, html, refill, setPixels, svg } from "../dom";
import { markBadges, type NamedMove, namedArrows, planArrows } from "./arrows";
import { Cards } from "./cards";
import { columnLeft, isClosedUp, type Metrics, measure, type Stack, stack } from "./layout";
import { at, celebrate, type Point } from "./motion";
import {
  BACK,
  type Coach,
  type Comparison,
  type Gesture,
  type Grip,
  type Look,
  type Place,
  type Scene,
  type View,
} from "./protocol";
import type { Pile } from "./scene";
import { RANKS, Tray } from "./tray";
import { columnLabel, letter } from "./words";

export interface Highlights {
  held?: Place | null;
  lit?: number[];
  /** The column under the dragged cards or the keyboard's cursor. */
  aim?: number | null;
}

const covers = (top: Place | null | undefined, { column, index }: Place) =>
  top?.column === column && index >= top.index;

/** The first move of each plan, or the next one of the plan that is being looked through. */
function comparedMoves({ played, better, look }: Comparison): NamedMove[] {
  if (look) return look.next ? [[look.plan, look.next]] : [];
  return [
    ["better", better.first],
    ["played", played.first],
  ];
}

export class Felt {
  readonly tray = new Tray();
  readonly cards = new Cards((pile) =>
    at(this.pilePoint(pile), this.metrics.pileWidth / this.metrics.cardWidth),
  );
  private readonly slots = div("sw-slots");
  private readonly arrows = svg("svg", { class: "sw-arrows", "aria-hidden": "true" });
  private readonly party = div("sw-party");
  readonly surface = div(
    "sw-surface",
    this.tray.element,
    this.slots,
    this.cards.element,
    this.arrows,
    this.party,
  );
  readonly element = div("sw-felt", this.surface);
  metrics: Metrics = measure(0, 0, 1);
  stacks: Stack[] = [];
  scene: Scene = { columns: [], stock: 0, done: [] };
  private drawn = { game: -1, size: "", scene: "", overlap: 0 };
  /** Where the player has opened a folded column. It holds until the cards change. */
  private opened: Place | null = null;
  private highlights: Highlights = {};
  private advice: Pick<Coach, "hint" | "marks"> = { hint: null, marks: [] };
  private comparison: Comparison | null = null;
  private preview: Scene | null = null;

  /** The table of a plan or of an explorer's node, while that is shown in place of the game's. */
  get look(): (Pick<Look, "table"> & Partial<Look>) | null {
    return this.preview ? { table: this.preview } : (this.comparison?.look ?? null);
  }

  /** The gesture that brings the game's own cards back. */
  get wayBack(): Gesture {
    return this.preview ? { type: "endPreview" } : { type: "look", plan: null };
  }

  /** A message covers the lowest `overlap` pixels. */
  draw(view: View, played: Scene, width: number, height: number, overlap: number): void {
    this.preview = view.preview;
    this.comparison = view.preview ? null : view.coach.comparison;
    const { look } = this;
    const scene = look?.table ?? played;
    const now = { game: view.game, size: `${width} ${height}`, scene: JSON.stringify(scene), overlap };
    const before = this.drawn;
    this.drawn = now;
    this.scene = scene;
    this.metrics = { ...measure(width, height, scene.columns.length), height: height - overlap };
    this.tray.draw(look ? { ...view, ...look.table } : view, this.metrics.pileWidth < 30);
    this.element.dataset.look = look ? (look.plan ?? "node") : "";
    this.surface.dataset.tray = this.metrics.tray;
    if (view.status !== "won") this.party.replaceChildren();
    if (JSON.stringify(now) === JSON.stringify(before)) return;

    const { cardWidth, cardHeight, pileWidth, left, top } = this.metrics;
    setPixels(this.surface, {
      "--card-width": cardWidth,
      "--card-height": cardHeight,
      "--pile-width": pileWidth,
      "--margin": Math.min(left, width / 5),
      "--top": top,
      height,
    });
    this.drawSlots();
    if (now.game !== before.game) this.cards.clear();
    if (now.scene !== before.scene) this.opened = null;
    this.drawCards(now.size === before.size || now.game !== before.game);
  }

  /** Opens a folded column at a card that is closed up, and says whether it was. */
  openAt(place: Place): boolean {
    const column = this.stacks[place.column];
    if (!column || !isClosedUp(column, place.index)) return false;
    this.opened = place;
    this.drawCards(true);
    this.advise(this.advice);
    return true;
  }

  dim(grips: Grip[]): void {
    const liftable = new Set(grips.map(({ column, index }) => `${column}:${index}`));
    const { look } = this;
    this.cards.each(({ element, face }, { column, index }) => {
      const free = !look && liftable.has(`${column}:${index}`);
      const isBright = look ? index >= (look.alike?.[column] ?? 0) : free;
      element.classList.toggle("sw-free", free);
      element.classList.toggle("sw-dim", !isBright && face !== BACK);
    });
  }

  highlight(highlights: Highlights): void {
    this.highlights = highlights;
    const { held, lit = [], aim } = highlights;
    this.cards.each(({ element }, place) => {
      const last = this.isExposed(place);
      element.classList.toggle("sw-held", covers(held, place));
      element.classList.toggle("sw-lit", last && lit.includes(place.column));
      element.classList.toggle("sw-aim", last && aim === place.column);
    });
    [...this.slots.children].forEach((slot, column) => {
      slot.classList.toggle("sw-lit", lit.includes(column));
      slot.classList.toggle("sw-aim", aim === column);
    });
  }

  advise(advice: Pick<Coach, "hint" | "marks">): void {
    this.advice = advice;
    const { hint, marks } = advice;
    const { metrics, stacks } = this;
    const compared = this.comparison && comparedMoves(this.comparison);
    const better = compared?.filter(([plan]) => plan === "better").map(([, step]) => step);
    const steps = better ?? hint?.steps ?? marks.slice(0, 1);
    const moves = steps.filter((step) => step !== "deal");
    const [first] = moves;
    this.cards.each(({ element }, place) => element.classList.toggle("sw-hinted", covers(first, place)));
    this.tray.stock.classList.toggle("sw-hinted", steps.includes("deal"));
    this.tray.stock.dataset.plan = compared?.find(([, step]) => step === "deal")?.[0] ?? "";
    refill(this.arrows, [compared ?? [hint, marks], this.drawn, this.opened], () => {
      if (compared) return namedArrows(compared, metrics, stacks);
      return hint ? planArrows(moves, metrics, stacks) : markBadges(marks, metrics, stacks);
    });
  }

  /** Marks the exposed card that the player is asked to name. */
  askAbout(column: number | null): void {
    this.cards.each(({ element }, place) => {
      element.classList.toggle("sw-asked", place.column === column && this.isExposed(place));
    });
  }

  celebrate({ done, rules }: View): void {
    const faces = done
      .slice(-4)
      .flatMap((suit) => [...RANKS.slice(0, rules.ranks)].map((rank) => rank + suit));
    celebrate(this.party, this.metrics, this.pilePoint("done"), faces);
  }

  /** A point of the window, in the felt's own pixels even where a host has zoomed the output. */
  locate(clientX: number, clientY: number): Point {
    const box = this.surface.getBoundingClientRect();
    const zoom = box.width / this.surface.offsetWidth || 1;
    return { x: (clientX - box.left) / zoom, y: (clientY - box.top) / zoom };
  }

  /** Whether a point of the window is on the felt. */
  holds(clientX: number, clientY: number): boolean {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  }

  private isExposed({ column, index }: Place): boolean {
    return index === (this.scene.columns[column]?.length ?? 0) - 1;
  }

  /** Where a full-size card must lie to cover a pile once it is scaled about its centre. */
  private pilePoint(pile: Pile): Point {
    const box = this.tray.anchor(pile).getBoundingClientRect();
    const { x, y } = this.locate(box.left + box.width / 2, box.top + box.height / 2);
    return { x: x - this.metrics.cardWidth / 2, y: y - this.metrics.cardHeight / 2 };
  }

  private drawCards(animated: boolean): void {
    const { scene, metrics, opened } = this;
    this.stacks = scene.columns.map((faces, column) =>
      stack(faces, metrics, opened?.column === column ? opened.index : undefined),
    );
    this.cards.draw(scene, metrics, this.stacks, animated);
    this.highlight(this.highlights);
  }

  private drawSlots(): void {
    const { columns } = this.scene;
    refill(this.slots, columns.length, () =>
      columns.map((_, column) =>
        html("div", { class: "sw-slot", role: "img" }, html("span", {}, letter(column))),
      ),
    );
    columns.forEach((faces, column) => {
      const slot = this.slots.children[column] as HTMLElement;
      slot.ariaLabel = columnLabel(faces, column);
      slot.classList.toggle("sw-empty", faces.length === 0);
      setPixels(slot, { left: columnLeft(this.metrics, column) });
    });
  }
}
