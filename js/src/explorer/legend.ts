// The key below the trees. An entry comes when it is needed, or it would tell what is to happen.
import { html, refill, setAttributes } from "../dom";
import { icon } from "./icons";
import { layersOf } from "./painter";
import type { Layered, LegendEntry } from "./protocol";

export class Legend {
  readonly element = html("ul", { class: "spider-explorer-legend" });
  private entries = new Map<string, [entry: HTMLElement, since: number]>();

  /** Take in the legends of the trees and maps in sight. */
  list(legends: (Layered & { legend: LegendEntry[] })[]): void {
    this.entries = new Map();
    for (const each of legends) {
      for (const [meaning, layer, d, since] of each.legend) {
        const path = layersOf(each).get(layer);
        const entry = html("li", {}, path ? icon(7, setAttributes(path, { d })) : null, meaning);
        this.entries.set(meaning, [entry, Math.min(since, this.entries.get(meaning)?.[1] ?? since)]);
      }
    }
  }

  show(step: number): void {
    const entries = [...this.entries.values()].flatMap(([entry, since]) => (since <= step ? [entry] : []));
    const words = entries.map(({ textContent }) => textContent);
    refill(this.element, words, () => entries);
  }
}
