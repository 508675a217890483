// The buttons below the pictures: which of them to show, and how large.
import type { AnyModel } from "@anywidget/types";
import { button, div, setAttributes } from "../dom";
import { iconButton } from "./icons";
import { type Pane, ZOOM_STEP } from "./pane";
import type { Traits } from "./protocol";

const WHOLE = "M-6-6h3M-6-6v3M6-6h-3M6-6v3M-6 6h3M-6 6v-3M6 6h-3M6 6v-3";
const SHOWS = { Map: "map", Tree: "tree", Both: "both" } as const;

export class ViewTools {
  readonly element: HTMLElement;
  private readonly choices: HTMLElement[];

  constructor(model: AnyModel<Traits>, panes: Pane[], toggleFullScreen: () => void) {
    this.choices = Object.entries(SHOWS).map(([name, show]) => {
      const choose = () => {
        model.set("show", show);
        model.save_changes();
      };
      return button(name, choose, { class: "spider-explorer-button", "data-show": show });
    });
    const zoom = (name: string, path: string, action: (pane: Pane) => void) =>
      setAttributes(
        iconButton(name, path, () => panes.forEach(action)),
        { "data-zooms": true },
      );
    const shows = setAttributes(div("spider-explorer-shows", ...this.choices), {
      role: "group",
      "aria-label": "Show",
    });
    this.element = div(
      "spider-explorer-tools",
      zoom("Zoom out (-)", "M-5 0H5", (pane) => pane.zoom(1 / ZOOM_STEP)),
      zoom("Zoom in (+)", "M-5 0H5M0-5V5", (pane) => pane.zoom(ZOOM_STEP)),
      zoom("Whole tree (0)", WHOLE, (pane) => pane.showWhole()),
      model.get("_maps").some(Boolean) && shows,
      document.fullscreenEnabled &&
        button("Full screen", toggleFullScreen, { class: "spider-explorer-button" }),
    );
  }

  show(show: Traits["show"]): void {
    for (const each of this.choices) each.setAttribute("aria-pressed", String(each.dataset.show === show));
  }
}
