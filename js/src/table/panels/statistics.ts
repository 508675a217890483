// The results of the games played, and the mistakes in those that were reviewed.
import { type Child, div, html, svg } from "../../dom";
import type { Game, Reply, Trend } from "../protocol";
import { sentence } from "../words";
import type { Panel } from "./frame";

const MOST_GAMES = 40;
const [WIDTH, HEIGHT, LEFT, TOP] = [300, 40, 34, 7];
const MEANING =
  "What your decisions cost in each reviewed game, by estimate. 0.01 is like giving up one point of chance at each decision of an even game.";

function grid([head = [], ...rows]: string[][]): HTMLElement {
  return html(
    "table",
    {},
    html("tr", {}, ...head.map((text) => (text ? html("th", { scope: "col" }, text) : html("td")))),
    ...rows.map(([name = "", ...cells]) =>
      html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((text) => html("td", {}, text))),
    ),
  );
}

function bars(rates: number[]): SVGElement {
  const highest = Math.ceil(20 * Math.max(...rates, 0.05)) / 20;
  const pitch = Math.min((WIDTH - LEFT) / rates.length, 24);
  const drawn = rates.map((rate, game) => {
    const height = Math.max((HEIGHT * rate) / highest, 1);
    const box = { x: LEFT + game * pitch, y: TOP + HEIGHT - height, width: pitch * 0.8, height };
    return svg("rect", box, svg("title", {}, rate.toFixed(3)));
  });
  const scale = [highest, 0].map((value, row) =>
    svg("text", { x: LEFT - 5, y: TOP + row * HEIGHT + 3 }, String(value)),
  );
  const label = rates.map((rate) => rate.toFixed(3)).join(", ");
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT + 2 * TOP}`, role: "img", "aria-label": label };
  return svg("svg", picture, ...scale, ...drawn);
}

function trend({ title, errorRates, kinds }: Trend): HTMLElement {
  const rates = errorRates.slice(-MOST_GAMES);
  const games = rates.length > 1 ? `the last ${rates.length} games, oldest first` : "1 game";
  const commonest = kinds.map(([kind, count]) => `${kind} (${count})`).join(", ");
  return div(
    "sw-trend",
    html("small", {}, html("b", {}, `${title}: `), `${games}; latest ${rates.at(-1)?.toFixed(3)}`),
    bars(rates),
    commonest !== "" && html("small", {}, `Commonest mistakes: ${commonest}`),
  );
}

const figures = ({ table = [], trends = [] }: Reply): Child[] => [
  grid(table),
  div(
    "",
    html("h3", {}, "Error rate"),
    html("p", { class: "sw-note" }, MEANING, trends.length === 0 && " Review a game to see yours."),
    ...trends.map(trend),
  ),
];

export function statistics(table: Game): Panel {
  const body = div("");
  table.ask({ type: "statistics" }).then((reply) => {
    body.append(reply.refused ? sentence(reply.refused) : div("sw-halves", ...figures(reply)));
  });
  return { title: "Statistics", body: [body] };
}
