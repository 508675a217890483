// The map of a search. Python has painted every look of every place, and this picks them by step.
import { div, setAttributes, svg } from "../dom";
import { layersOf, showTexts } from "./painter";
import type { PackedMap, Place, Point, Styles, Text } from "./protocol";
import type { Direction } from "./scene";

const WAYS: Record<Direction, Point> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** A small map grows with its pane, but only so far. */
const MOST_SCALE = 2.2;

export class SearchMap {
  readonly element: HTMLElement;
  private readonly picture: SVGSVGElement;
  private readonly layers: Map<string, SVGPathElement>;
  private readonly ring = svg("path", { class: "spider-explorer-ring" });
  private readonly texts: SVGGElement;
  private step = 0;

  constructor(
    readonly packed: PackedMap,
    styles: Styles,
  ) {
    const [width, height] = packed.size;
    this.layers = layersOf(packed);
    this.texts = svg("g", { class: "spider-explorer-texts", "font-size": styles.textSize });
    const attributes = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
    this.picture = svg("svg", attributes, ...this.layers.values(), this.ring, this.texts);
    this.picture.style.maxWidth = `${width * MOST_SCALE}px`;
    this.element = div("spider-explorer-map", this.picture);
    this.element.style.setProperty("--aspect", String(width / height));
  }

  /** The search is at the node `focus`, and the user has chosen `selected`. Either may be -1. */
  paint(step: number, isFinished: boolean, focus: number, selected: number): void {
    const { packed } = this;
    const [lit, chosen] = [this.placeOf(focus), this.placeOf(selected)];
    this.step = step;
    const paths = new Map([[packed.focusLayer, lit?.[1] ?? ""], ...(isFinished ? packed.line : [])]);
    const texts: Text[] = [];
    const looks = packed.places.map((place) => packed.looks[this.changeOf(place)?.[2] ?? -1]);
    for (const look of [packed.background, ...looks]) {
      for (const [layer, d] of look?.[0] ?? []) paths.set(layer, (paths.get(layer) ?? "") + d);
      texts.push(...(look?.[1] ?? []));
    }
    for (const [name, path] of this.layers) {
      const d = paths.get(name) ?? "";
      if (path.getAttribute("d") !== d) path.setAttribute("d", d);
    }
    setAttributes(this.ring, { d: chosen && chosen !== lit ? chosen[1] : "" });
    showTexts(this.texts, texts);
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
