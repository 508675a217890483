import { button, div, enable, html, refill } from "../dom";
import { type Icon, icon } from "./art";
import type { Gesture, View } from "./protocol";

export interface Tools {
  act(gesture: Gesture): unknown;
  open(name: "menu" | "moves" | "review" | "help" | "drills"): void;
  newDeal(): void;
  toggleFullScreen(): void;
}

function tool(name: Icon, label: string, key: string, action: () => void): HTMLButtonElement {
  const title = key ? `${label} (${key})` : label;
  return button([icon(name), html("span", {}, label)], action, {
    class: `sw-tool-${name}`,
    title,
    "aria-label": label,
  });
}

/** A drill has its own row of tools, so nothing that belongs to the game can be pressed in it. */
export class Toolbar {
  readonly element = div("sw-toolbar");
  private readonly tools;
  private readonly rows;

  constructor(table: Tools) {
    const send = (gesture: Gesture) => () => table.act(gesture);
    this.tools = {
      restart: tool("restart", "Restart", "", send({ type: "restart" })),
      undo: tool("undo", "Undo", "Ctrl+Z", send({ type: "undo" })),
      redo: tool("redo", "Redo", "Ctrl+Y", send({ type: "redo" })),
      hint: tool("hint", "Hint", "T", send({ type: "hint" })),
    };
    const { restart, undo, redo, hint } = this.tools;
    const last = [
      tool("help", "Rules", "?", () => table.open("help")),
      document.fullscreenEnabled && tool("expand", "Full screen", "", () => table.toggleFullScreen()),
    ];
    this.rows = {
      game: [
        [
          tool("menu", "Game", "M", () => table.open("menu")),
          tool("deal", "New Deal", "", () => table.newDeal()),
          restart,
        ],
        [undo, redo, hint],
        [
          tool("chart", "Review", "V", () => table.open("review")),
          tool("list", "Moves", "", () => table.open("moves")),
          ...last,
        ],
      ],
      practice: [
        [
          tool("back", "My game", "", send({ type: "backToGame" })),
          tool("menu", "Drills", "M", () => table.open("drills")),
          restart,
        ],
        [
          undo,
          redo,
          tool("hint", "Nudge", "T", send({ type: "nudge" })),
          tool("eye", "Answer", "", send({ type: "answer" })),
        ],
        [tool("next", "Next drill", "N", send({ type: "practise" })), ...last],
      ],
    };
  }

  /** While gestures are on their way, the view is too old to rule anything out. */
  draw({ moves, length, status, practice }: View, settled: boolean): void {
    const row = practice ? "practice" : "game";
    refill(this.element, row, () => this.rows[row].map((tools) => div("sw-group", ...tools)));
    const { restart, undo, redo, hint } = this.tools;
    enable(restart, !settled || moves > 0);
    enable(undo, !settled || moves > 0);
    enable(redo, !settled || moves < length);
    enable(hint, !settled || status === "playing");
  }
}
