// The key below the trees. It lists all that any step will show, so it keeps its size during play.
import { html, setAttributes } from "../dom";
import { icon } from "./icons";
import { layersOf } from "./painter";
import type { Styles } from "./protocol";
import type { Scene } from "./scene";

export function legendEntries(scenes: Scene[], styles: Styles): HTMLElement[] {
  const entries = new Map<string, HTMLElement>();
  for (const { links, packed } of scenes) {
    for (const [meaning, layer, d] of packed.legend) {
      const path = layersOf(styles).get(layer);
      const scope = layer === "links" && links.length > styles.mostLinks ? " (of the chosen node)" : "";
      if (path) entries.set(meaning, html("li", {}, icon(7, setAttributes(path, { d })), meaning + scope));
    }
  }
  return [...entries.values()];
}
