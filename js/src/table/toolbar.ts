import { button, div, enable, html } from "../dom";
import { type Icon, icon } from "./art";
import type { Gesture, View } from "./protocol";

export interface Tools {
  act(gesture: Gesture): unknown;
  open(name: "menu" | "moves" | "review" | "help"): void;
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

export class Toolbar {
  readonly element: HTMLElement;
  private readonly tools;

  constructor(table: Tools) {
    this.tools = {
      restart: tool("restart", "Restart", "", () => table.act({ type: "restart" })),
      undo: tool("undo", "Undo", "Ctrl+Z", () => table.act({ type: "undo" })),
      redo: tool("redo", "Redo", "Ctrl+Y", () => table.act({ type: "redo" })),
      hint: tool("hint", "Hint", "T", () => table.act({ type: "hint" })),
    };
    const { restart, undo, redo, hint } = this.tools;
    this.element = div(
      "sw-toolbar",
      div(
        "sw-group",
        tool("menu", "Game", "M", () => table.open("menu")),
        tool("deal", "New Deal", "", () => table.newDeal()),
        restart,
      ),
      div("sw-group", undo, redo, hint),
      div(
        "sw-group",
        tool("chart", "Review", "V", () => table.open("review")),
        tool("list", "Moves", "", () => table.open("moves")),
        tool("help", "Rules", "?", () => table.open("help")),
        document.fullscreenEnabled && tool("expand", "Full screen", "", () => table.toggleFullScreen()),
      ),
    );
  }

  /** While gestures are on their way, the view is too old to rule anything out. */
  draw({ moves, length, status }: View, settled: boolean): void {
    enable(this.tools.restart, !settled || moves > 0);
    enable(this.tools.undo, !settled || moves > 0);
    enable(this.tools.redo, !settled || moves < length);
    enable(this.tools.hint, !settled || status === "playing");
  }
}
