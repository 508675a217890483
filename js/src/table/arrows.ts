// Draws a hint's plan, and the marks of instant hints, over the cards.
import { setAttributes, svg } from "../dom";
import { columnLeft, FINE_ART_WIDTH, type Metrics, type Stack } from "./layout";
import type { Point } from "./motion";
import type { Arrow, PlanName, Step } from "./protocol";
import { letter } from "./words";

/** More arrows than this are a tangle; the rest of a plan is drawn as it is played. */
export const MAX_ARROWS = 3;

function spot(metrics: Metrics, stacks: Stack[], column: number, index: number): Point {
  const { tops = [], strip = 0 } = stacks[column] ?? {};
  const known = Math.min(index, tops.length - 1);
  const y = (tops[known] ?? 0) + (index - known + 0.5) * strip;
  return { x: columnLeft(metrics, column) + metrics.cardWidth / 2, y: Math.min(y, metrics.height - 12) };
}

const badge = ({ x, y }: Point, text: string, radius: number, kind = "") =>
  svg(
    "g",
    { class: `sw-badge ${kind}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: radius }),
    svg("text", { "font-size": radius * 1.35 }, text),
  );

const bendOf = (from: Point, to: Point): Point => ({
  x: (from.x + to.x) / 2,
  y: Math.max(from.y, to.y) + 24 + Math.abs(to.x - from.x) * 0.12,
});

function curve(from: Point, to: Point, size: number, bend = bendOf(from, to)): SVGElement {
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const end = { x: to.x - Math.cos(angle) * size, y: to.y - Math.sin(angle) * size };
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
  return svg(
    "g",
    { class: "sw-arrow", "stroke-width": size * 0.4 },
    svg("path", { class: "sw-casing", d, "stroke-width": size * 0.4 + 2 }),
    svg("polygon", {
      points: `${size * 0.4},0 ${-size * 1.1},${size * 0.75} ${-size * 1.1},${-size * 0.75}`,
      transform: `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
    svg("path", { d }),
  );
}

export function planArrows(plan: Arrow[], metrics: Metrics, stacks: Stack[]): SVGElement[] {
  const size = metrics.narrow ? 8 : 11;
  const ends = plan.slice(0, MAX_ARROWS).map(({ column, index, target, landing }) => ({
    from: spot(metrics, stacks, column, index),
    to: spot(metrics, stacks, target, landing),
  }));
  // Drawn last to first, so that the first step lies on top.
  return [
    ...ends.map(({ from, to }, step) => curve(from, to, step === 0 ? size * 1.25 : size * 0.7)).reverse(),
    ...(plan.length > 1 ? ends.map(({ from }, step) => badge(from, String(step + 1), size)).reverse() : []),
  ];
}

export type NamedMove = [PlanName, Step];

export const LABEL = { width: 54, height: 18 };
/** How far a named arrow may hang below the straight way, in the order of preference. */
const SAGS = [80, 120, 160, 200, -80, -120, -160, 240, 280, -200, -240, 320, 360, 400];

/** Each arrow hangs so that its label is clear of the other, and of the index of every card in question. */
export function namedWays(moves: NamedMove[], metrics: Metrics, stacks: Stack[]) {
  const ways = moves.flatMap(([plan, move]) => {
    if (move === "deal") return [];
    const from = spot(metrics, stacks, move.column, move.index);
    const to = spot(metrics, stacks, move.target, move.landing);
    return { plan, from, to, onto: spot(metrics, stacks, move.target, Math.max(move.landing - 1, 0)) };
  });
  const taken = ways.flatMap(({ from, to, onto }) => [from, to, onto]);
  const across = (LABEL.width + Math.max(LABEL.width, metrics.cardWidth)) / 2;
  const down = LABEL.height / 2 + Math.max(20, metrics.cardWidth * 0.3);
  const isClear = ({ x, y }: Point) =>
    Math.abs(y - metrics.height / 2) <= (metrics.height - LABEL.height) / 2 &&
    taken.every((other) => Math.abs(x - other.x) >= across || Math.abs(y - other.y) >= down);
  return ways.map(({ plan, from, to }) => {
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    const labelAt = (sag: number) => ({ x, y: y + (sag + Math.sign(sag) * LABEL.height) / 2 });
    const sag = SAGS.find((each) => isClear(labelAt(each)));
    const label = sag === undefined ? null : labelAt(sag);
    if (label) taken.push(label);
    return { plan, from, to, bend: { x, y: y + (sag ?? 0) }, label };
  });
}

/** One arrow for each of two plans, with its name where there is room. */
export function namedArrows(moves: NamedMove[], metrics: Metrics, stacks: Stack[]): SVGElement[] {
  const { width, height } = LABEL;
  const parts = namedWays(moves, metrics, stacks).map(({ plan, from, to, bend, label }) => {
    const name =
      label &&
      svg(
        "g",
        { class: "sw-badge", transform: `translate(${label.x} ${label.y})` },
        svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
        svg("text", { "font-size": 11 }, plan),
      );
    return [curve(from, to, metrics.narrow ? 10 : 14, bend), name].map(
      (part) => part && setAttributes(part, { "data-plan": plan }),
    );
  });
  return [0, 1].flatMap((layer) => parts.flatMap((part) => part[layer] ?? []));
}

/** The best move gets an arrow and a gold badge, and the others a small white one. */
export function markBadges(marks: Step[], metrics: Metrics, stacks: Stack[]): SVGElement[] {
  return marks.flatMap((mark, rank) => {
    if (mark === "deal") return [];
    const { x, y } = spot(metrics, stacks, mark.column, mark.index);
    // A small card has no room between its rank and its suit.
    const small = metrics.cardWidth < FINE_ART_WIDTH;
    const centre = small ? { x: x + metrics.cardWidth / 2 - 3, y: y + 9 } : { x, y };
    const radius = small ? 7 : 9;
    return rank === 0
      ? [...planArrows([mark], metrics, stacks), badge(centre, letter(mark.target), radius + 3, "sw-best")]
      : [badge(centre, letter(mark.target), radius, "sw-other")];
  });
}
