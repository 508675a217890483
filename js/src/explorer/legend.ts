// The key below the trees. An entry comes when it is needed, or it would tell what is to happen.
import { html, refill, setAttributes } from "../dom";
import { icon } from "./icons";
import { layersOf } from "./painter";
import type { Styles } from "./protocol";
import type { Scene } from "./scene";

export class Legend {
  readonly element = html("ul", { class: "spider-explorer-legend" });
  private entries = new Map<string, [entry: HTMLElement, since: number]>();

  list(scenes: Scene[], styles: Styles): void {
    this.entries = new Map();
    for (const { links, packed } of scenes) {
      for (const [meaning, layer, d, since] of packed.legend) {
        const path = layersOf(styles).get(layer);
        if (!path) continue;
        const scope = layer === "links" && links.length > styles.mostLinks ? " (of the chosen node)" : "";
        const entry = html("li", {}, icon(7, setAttributes(path, { d })), meaning + scope);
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
