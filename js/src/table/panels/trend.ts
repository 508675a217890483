// The cost of mistakes in each reviewed game, oldest first.
import { div, html, svg } from "../../dom";
import type { Reply } from "../protocol";
import { plural } from "../words";

const MOST_GAMES = 40;
const [WIDTH, HEIGHT, LEFT, TOP] = [300, 56, 30, 8];

export function trend({ title, values }: NonNullable<Reply["costs"]>[number]): HTMLElement {
  const points = values.slice(-MOST_GAMES).map((cost) => Math.round(100 * cost));
  const highest = 10 * Math.ceil(Math.max(...points, 1) / 10);
  const pitch = Math.min((WIDTH - LEFT) / points.length, 24);
  const bars = points.map((cost, game) => {
    const height = Math.max((HEIGHT * cost) / highest, 1);
    const box = { x: LEFT + game * pitch, y: TOP + HEIGHT - height, width: pitch * 0.8, height };
    return svg("rect", box, svg("title", {}, plural(cost, "point")));
  });
  const scale = [highest, 0].map((value, row) =>
    svg("text", { x: LEFT - 5, y: TOP + row * HEIGHT + 3 }, String(value)),
  );
  const games = points.length > 1 ? `the last ${points.length} games, oldest first` : "1 game";
  const picture = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT + 2 * TOP}`,
    role: "img",
    "aria-label": points.join(", "),
  };
  return div("sw-trend", html("small", {}, `${title}: ${games}`), svg("svg", picture, ...scale, ...bars));
}
