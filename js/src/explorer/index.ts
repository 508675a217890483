import type { RenderProps } from "@anywidget/types";
import "./explorer.css";
import type { Traits } from "./protocol";
import { View } from "./view";

function render({ model, el }: RenderProps<Traits>): () => void {
  const view = new View(model);
  el.append(view.element);
  return () => view.dispose();
}

export default { render };
