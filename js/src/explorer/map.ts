// The map of a search. Python has painted every look of every place, and this picks them by step.
import { div, setAttributes, svg } from "../dom";
import type { Look, PackedMap, Place, Point, Styles } from "./protocol";
import type { Direction } from "./scene";

const WAYS: Record<Direction, Point> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** A small map grows with its pane, but only so far. */
const MOST_SCALE = 2.2;

export class SearchMap {
  readonly element: HTMLElement;
  private readonly picture: SVGSVGElement;
  private readonly layers: Map<string, SVGGElement>;
  private readonly ring = svg("path", { class: "spider-explorer-ring" });
  private readonly texts: SVGGElement;
  /** The version that each part of the picture has, and the elements that show it. */
  private readonly parts = new Map<unknown, [version: unknown, elements: Element[]]>();
  private step = 0;

  constructor(
    readonly packed: PackedMap,
    styles: Styles,
  ) {
    const [width, height] = packed.size;
    this.layers = new Map(
      packed.layers.map(([name, pen]) => [name, svg("g", { ...pen, "data-layer": name })]),
    );
    this.texts = svg("g", { class: "spider-explorer-texts", "font-size": styles.textSize });
    const attributes = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
    this.picture = svg("svg", attributes, ...this.layers.values(), this.ring, this.texts);
    this.picture.style.maxWidth = `${width * MOST_SCALE}px`;
    this.element = div("spider-explorer-map", this.picture);
    this.element.style.setProperty("--aspect", String(width / height));
    this.draw("background", packed.background, () => packed.background);
  }

  /** The search is at the node `focus`, and the user has chosen `selected`. Either may be -1. */
  paint(step: number, isFinished: boolean, focus: number, selected: number): void {
    const { packed } = this;
    const [lit, chosen] = [this.placeOf(focus), this.placeOf(selected)];
    this.step = step;
    for (const place of packed.places) {
      const look = packed.looks[this.changeOf(place)?.[2] ?? -1];
      this.draw(place, look, () => look ?? [[], []]);
    }
    this.draw("line", isFinished, () => [isFinished ? packed.line : [], []]);
    this.draw("focus", lit, () => [lit ? [[packed.focusLayer, lit[1]]] : [], []]);
    setAttributes(this.ring, { d: chosen && chosen !== lit ? chosen[1] : "" });
  }

  /** The key of the node that the clicked place shows, or -1. */
  keyAt({ clientX, clientY }: MouseEvent): number {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    const isHit = ([[x, y, width, height]]: Place) =>
      Math.abs(at.x - x) <= width / 2 && Math.abs(at.y - y) <= height / 2;
    return this.keyOf(this.packed.places.find(isHit));
  }

  /** The key of the node at the nearest place that has one, in a direction from a node; or -1. */
  keyBeside(key: number, direction: Direction): number {
    const [[x0, y0], [right, down]] = [this.placeOf(key)?.[0] ?? [0, 0], WAYS[direction]];
    let [nearest, least] = [-1, Infinity];
    for (const place of this.packed.places) {
      const [x, y] = [place[0][0] - x0, place[0][1] - y0];
      const along = x * right + y * down;
      const distance = along + 2 * Math.abs(x * down - y * right);
      if (along > 0 && distance < least && this.keyOf(place) >= 0)
        [nearest, least] = [this.keyOf(place), distance];
    }
    return nearest;
  }

  /** A part is made anew only when its `version` changes, so a step costs little on a large map. */
  private draw(part: unknown, version: unknown, look: () => Look): void {
    const [drawn, old] = this.parts.get(part) ?? [null, []];
    if (drawn === version) return;
    for (const element of old) element.remove();
    const [paths, texts] = look();
    const elements = [
      ...paths.flatMap(([layer, d]) => this.layers.get(layer)?.appendChild(svg("path", { d })) ?? []),
      ...texts.map(([[x, y], text, style]) =>
        this.texts.appendChild(svg("text", { x, y, "data-style": style }, text)),
      ),
    ];
    this.parts.set(part, [version, elements]);
  }

  private placeOf(key: number): Place | undefined {
    return this.packed.places[this.packed.nodePlaces[key] ?? -1];
  }

  private keyOf(place: Place | undefined): number {
    return (place && this.changeOf(place)?.[1]) ?? -1;
  }

  private changeOf([, , changes]: Place): Place[2][number] | undefined {
    return changes.findLast(([at]) => at <= this.step);
  }
}
