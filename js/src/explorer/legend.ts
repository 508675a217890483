// The key below the trees. It lists all that any step will show, so it keeps its size during play.
import { html, svg } from "../dom";
import { icon } from "./icons";
import { iconPath, shapePath } from "./painter";
import type { Looks } from "./protocol";
import type { Scene } from "./scene";

export function legendEntries(scenes: Scene[], looks: Looks): HTMLElement[] {
  const samples = new Map<string, Node | string>();
  for (const [mark, look] of looks.marks) {
    if (scenes.some(({ marks }) => marks.has(mark))) samples.set(mark, icon(6, iconPath(look)));
  }
  for (const [kind, shape] of Object.entries(looks.shapes)) {
    if (scenes.some(({ kinds }) => kinds.has(kind)))
      samples.set(kind, icon(17, shapePath("currentColor", shape)));
  }
  const stroke = new Map(looks.marks).get("repeated")?.colour ?? "";
  for (const { links, packed } of scenes) {
    const dashes = svg("path", { d: "M-7 0H7", stroke, "stroke-width": 1.5, "stroke-dasharray": "2 3" });
    const scope = links.length > looks.mostLinks ? " (of the chosen node)" : "";
    if (links.length > 0) samples.set(packed.linkName + scope, icon(7, dashes));
    if (packed.labelName) samples.set(packed.labelName, "# ");
  }
  return [...samples].map(([meaning, sample]) => html("li", {}, sample, meaning));
}
