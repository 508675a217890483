// The cards in the columns: one element each, reused from scene to scene so that it can be animated.

import { div, refill, setPixels, wantsMotion } from "../dom";
import { cardArt } from "./art";
import { columnLeft, type Metrics, plainIndex, type Stack } from "./layout";
import { at, FLIGHT_MS, flip, fly, type Point, slide } from "./motion";
import { BACK, type Face, type Place, type Scene } from "./protocol";
import { type Changes, compare, type Pile } from "./scene";

const EMPTY: Scene = { columns: [], stock: 0, done: [] };

export class Card {
  readonly body = div("sw-body");
  readonly element = div("sw-card", this.body);
  face: Face = BACK;
  home: Point = { x: 0, y: 0 };

  paint(face: Face, plain: number): void {
    this.face = face;
    this.element.dataset.face = face;
    if (plain > 0) setPixels(this.element, { "--index": plain });
    refill(this.body, [face, plain > 0], () => [cardArt(face, plain > 0)]);
  }

  /** Ends any flight and returns the transform that the card had at that moment. */
  halt(): string {
    const flights = this.element.getAnimations().filter(({ id }) => id === "flight");
    const now = flights.length > 0 ? getComputedStyle(this.element).transform : this.element.style.transform;
    for (const flight of flights) flight.cancel();
    return now;
  }
}

export class Cards {
  readonly element = div("sw-cards");
  private columns: Card[][] = [];
  private scene = EMPTY;

  /** `pileAt` gives the transform that lays a card on the stock or the foundations. */
  constructor(private readonly pileAt: (pile: Pile) => string) {
    this.element.setAttribute("aria-hidden", "true");
  }

  /** The card at a place and all that lie on it. */
  from({ column, index }: Place): Card[] {
    return this.columns[column]?.slice(index) ?? [];
  }

  each(visit: (card: Card, place: Place) => void): void {
    this.columns.forEach((cards, column) => {
      cards.forEach((card, index) => {
        visit(card, { column, index });
      });
    });
  }

  clear(): void {
    this.element.replaceChildren();
    this.columns = [];
    this.scene = EMPTY;
  }

  draw(scene: Scene, metrics: Metrics, stacks: Stack[], animated: boolean): void {
    const changes = compare(this.scene, scene);
    const moving = animated && wantsMotion();
    const opening = this.scene === EMPTY;
    const piles = { stock: "", done: "" };
    const pileAt = (pile: Pile) => (piles[pile] ||= this.pileAt(pile));
    const old = this.columns;
    this.columns = scene.columns.map((faces, column) =>
      faces.map((face, index) => {
        const origin = changes.origins[column]?.[index] ?? "stock";
        const card = (typeof origin === "object" && old[origin.column]?.[origin.index]) || new Card();
        const { element, face: oldFace } = card;
        const { tops = [], strip = 0, back = 0 } = stacks[column] ?? {};
        const home = { x: columnLeft(metrics, column), y: tops[index] ?? 0 };
        const shifted = typeof origin !== "object" || home.x !== card.home.x || home.y !== card.home.y;
        const covered = index < faces.length - 1;
        // Packed tight, the backs would show nothing but their white margins.
        const packed = covered && back < metrics.cardWidth * 0.08 ? back : 0;
        card.paint(face, face === BACK ? packed : plainIndex(metrics, strip, covered));
        card.home = home;
        element.dataset.place = `${column}:${index}`;
        element.style.setProperty("--depth", String(index + 1));
        const from = shifted ? card.halt() : "";
        if (shifted) element.style.transform = at(home);
        if (typeof origin !== "object") this.element.append(element);
        if (!moving) return card;
        if (typeof origin !== "object") {
          const dealt = opening ? (index * scene.columns.length + column) * 9 : column * 32;
          const delay = origin === "stock" ? dealt : 0;
          fly(element, pileAt(origin), delay, index);
          if (origin === "stock" && face !== BACK) flip(card.body, BACK, delay);
          return card;
        }
        if (origin.column !== column) fly(element, from, 0, index);
        else if (shifted) slide(element, from);
        if (oldFace !== face) flip(card.body, oldFace, 40);
        return card;
      }),
    );
    this.dismiss(old, changes, moving && changes.gone.length > 0 ? pileAt(changes.goneTo) : null);
    this.scene = scene;
  }

  /** Sends dragged cards home, unless a new scene has already sent them elsewhere. */
  release(cards: Card[]): void {
    cards.forEach((card, order) => {
      const from = card.element.style.transform;
      card.element.style.transform = at(card.home);
      if (from !== card.element.style.transform && wantsMotion()) fly(card.element, from, 0, order);
    });
  }

  private dismiss(old: Card[][], { gone, goneTo }: Changes, pile: string | null): void {
    const cards = gone.flatMap(({ column, index }) => old[column]?.[index] ?? []);
    if (pile === null) {
      for (const { element } of cards) element.remove();
      return;
    }
    cards.forEach((card, order) => {
      const { element } = card;
      // A set waits for its last cards to land, then leaves ace first.
      const landing = goneTo === "done" ? FLIGHT_MS * 0.6 : 0;
      const delay = landing + ((gone.length - order) * 340) / Math.max(gone.length, 13);
      card.halt();
      const from = element.style.transform;
      element.className = "sw-card sw-leaving";
      element.removeAttribute("data-place");
      element.style.transform = pile;
      fly(element, from, delay, order).onfinish = () => element.remove();
    });
  }
}
