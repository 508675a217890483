// The chance of winning through a game, drawn over the history slider on the slider's own scale.
import { button, type Child, div, html, svg } from "../dom";
import type { Mistake, Report } from "./protocol";

const mistakeName = ({ depth, move, grade, cost, kind }: Mistake) =>
  `Move ${depth + 1}, ${move}: ${grade}, ${cost}, ${kind}`;

type Point = { depth: number; chance: number };

/** The curve has a gap wherever the chance is not known. */
export function knownStretches(chances: Report["chances"]): Point[][] {
  const stretches: Point[][] = [[]];
  for (const { depth, chance } of chances) {
    if (chance === null) stretches.push([]);
    else stretches.at(-1)?.push({ depth, chance });
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

/** The graph is `length` moves wide. It stays whole when the game leaves the report's line. */
export function chanceGraph(report: Report, length: number, choose: (mistake: number) => void): Child[] {
  const across = (depth: number) => (100 * depth) / Math.max(length, 1);
  const down = (chance: number) => 100 * (1 - chance);
  const placed = (element: HTMLElement, depth: number, chance?: number) => {
    element.style.left = `${across(depth)}%`;
    if (chance !== undefined) element.style.top = `${down(chance)}%`;
    return element;
  };
  const curves = knownStretches(report.chances).flatMap((stretch) => {
    const points = stretch.map(({ depth, chance }) => `${across(depth)},${down(chance)}`).join(" ");
    const [left, right] = [stretch[0], stretch.at(-1)].map((end) => across(end?.depth ?? 0));
    return [svg("polygon", { points: `${left},100 ${points} ${right},100` }), svg("polyline", { points })];
  });
  const { deals, bySolver, sharedTo } = report;
  const band = (name: string, text: string, from: number, to: number) => {
    const element = placed(div(name, html("span", {}, text)), from);
    element.style.width = `${across(to - from)}%`;
    return element;
  };
  const label = "Estimated chance of winning";
  return [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("path", { d: "M0 50H100" }),
      ...curves,
    ),
    div("sw-axis", ...["100%", "chance", "0%"].map((text) => html("span", {}, text))),
    // A deal's band reaches to the next, so that the styles can tell whether its label has room.
    ...deals.map((depth, index) => band("sw-dealt", "deal", depth, deals[index + 1] ?? length)),
    ...bySolver.map(({ from, to }) => band("sw-solved", "solver", from, to)),
    sharedTo < report.length && band("sw-left", "", sharedTo, report.length),
    ...report.mistakes.map((mistake, index) => {
      const title = mistakeName(mistake);
      const dot = button(null, () => choose(index), {
        title,
        "aria-label": title,
        "data-grade": mistake.grade,
        "aria-current": report.chosen === index && "true",
      });
      return placed(dot, mistake.depth, mistake.chance);
    }),
  ];
}
