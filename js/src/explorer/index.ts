/*! Includes parts of d3; their licences are in explorer.licences.txt. */
import "./explorer.css";
import type { RenderProps } from "@anywidget/types";
import type { Traits } from "./protocol";
import { View } from "./view";

function render({ model, el }: RenderProps<Traits>): () => void {
  const view = new View(model);
  el.append(view.element);
  return () => view.dispose();
}

export default { render };
