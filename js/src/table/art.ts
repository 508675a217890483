// Card faces from the shared sprite, and the toolbar's icons.
import sprite from "../../../spider_widget/draw/cards/cards.svg";
import { div, svg } from "../dom";
import { BACK, type Face, UNKNOWN } from "./protocol";

export function spriteSheet(): HTMLElement {
  const holder = div("sw-sprite");
  holder.innerHTML = sprite;
  return holder;
}

const picture = (name: string, viewBox: string, id: string) =>
  svg("svg", { class: name, viewBox, "aria-hidden": "true" }, svg("use", { href: `#spider-${id}` }));

export const suitArt = (suit: string) => picture(`sw-suit sw-ink-${suit}`, "0 0 100 100", `suit-${suit}`);

/** A plain face has only a rank and suit, which the style sheet sizes to the room there is. */
export function cardArt(face: Face, plain = false): Element {
  const [rank = "", suit = ""] = face;
  if (face === BACK && plain) return div("sw-art sw-plain-back");
  const blank = face === BACK || face === UNKNOWN;
  if (blank || !plain)
    return picture(blank ? "sw-art" : `sw-art sw-ink-${suit}`, "0 0 100 140", `card-${face}`);
  const index = div("sw-index", picture("sw-rank", "-2.5 -2.5 28 22", `rank-${rank}`), suitArt(suit));
  return div(`sw-art sw-plain sw-ink-${suit}`, index, suitArt(suit));
}

const ICONS = {
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  deal: "M7 3.5h10a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-13a2 2 0 0 1 2-2zM12 8.5v7M8.5 12h7",
  restart: "M6 5v14M19 5.5v13L9.5 12z",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H11",
  redo: "M15.5 5 20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H13",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 20.5h4",
  list: "M7 7.5v9M7 3.5a2 2 0 1 0 .1 0zM7 16.5a2 2 0 1 0 .1 0zM17 5.5a2 2 0 1 0 .1 0zM17 9.5c0 4-10 2-10 7",
  chart: "M4 4v16h16M7.5 14l4-5 3.5 3.5L20 6",
  help: "M12 3a9 9 0 1 0 .1 0zM9.4 9.5c.3-3 5.2-3 5.2 0 0 2-2.6 2-2.6 4M12 16.8v.1",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M10.5 5.5 4 12l6.5 6.5M4 12h16",
  next: "M18 5v14M5 5.5v13l9.5-6.5z",
  eye: "M2.5 12c4.5-8.5 14.5-8.5 19 0-4.5 8.5-14.5 8.5-19 0zM12 9.2a2.8 2.8 0 1 0 .1 0z",
  close: "M6 6l12 12M18 6 6 18",
};

export type Icon = keyof typeof ICONS;

export const icon = (name: Icon) =>
  svg(
    "svg",
    { class: "sw-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
