// The key below a tree, with how many nodes have each mark so far.
import { html, svg } from "../dom";
import { icon } from "./icons";
import { iconPath, shapePath } from "./painter";
import type { Looks } from "./protocol";
import type { Scene } from "./scene";

export function legendEntries(scene: Scene, looks: Looks): HTMLElement[] {
  const entries: (Node | string)[][] = [];
  // Every mark that will ever be used is listed, so that the legend keeps its size during play.
  for (const [mark, look] of looks.marks) {
    if (!scene.marks.has(mark)) continue;
    const count = (scene.counts.get(mark) ?? 0).toLocaleString("en");
    entries.push([icon(7, iconPath(look)), `${mark} `, html("b", {}, count)]);
  }
  for (const [kind, shape] of Object.entries(looks.shapes)) {
    if (kind !== "plain" && scene.kinds.has(kind)) {
      entries.push([icon(17, shapePath("currentColor", shape)), kind]);
    }
  }
  if (scene.links.length > 0) {
    const stroke = new Map(looks.marks).get("repeated")?.colour ?? "";
    const dashes = svg("path", { d: "M-7 0H7", stroke, "stroke-width": 1.5, "stroke-dasharray": "2 3" });
    const scope = scene.links.length > looks.mostLinks ? " (drawn for the chosen node)" : "";
    entries.push([icon(7, dashes), scene.packed.linkName + scope]);
  }
  if (scene.packed.labelName) entries.push([`# ${scene.packed.labelName}`]);
  return entries.map((parts) => html("li", {}, ...parts));
}
