import { type Icon, icon } from "./art";
import { button, div, enable, html } from "./dom";
import type { View } from "./protocol";
import type { Table } from "./table";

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

  constructor(table: Table) {
    const { root } = table;
    const toggleFullScreen = () =>
      (root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen()).catch(() =>
        table.banner.say("This page is not allowed to fill the screen.", "refusal"),
      );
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
        tool("deal", "New Deal", "", () => table.act({ type: "new" })),
        restart,
      ),
      div("sw-group", undo, redo, hint),
      div(
        "sw-group",
        tool("list", "Moves", "", () => table.open("moves")),
        tool("help", "Rules", "?", () => table.open("help")),
        document.fullscreenEnabled && tool("expand", "Full screen", "", toggleFullScreen),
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
