/*! Includes parts of d3; their licences are in explorer.licences.txt. */
import "./explorer.css";
import type { AnyWidget } from "@anywidget/types";
import { closer } from "../host";
import type { Traits } from "./protocol";
import { View } from "./view";

// Python closes an explorer that its cell has replaced, once no view of it is left.
const widget: AnyWidget<Traits> = () => {
  let views = 0;
  return {
    render({ model, el }) {
      const countViews = (change: number) => {
        views += change;
        model.set("_shown", views > 0);
        model.save_changes();
      };
      const close = closer(new View(model, el));
      countViews(1);
      return () => {
        close();
        countViews(-1);
      };
    },
  };
};

export default widget;
