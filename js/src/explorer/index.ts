/*! Includes parts of d3; their licences are in explorer.licences.txt. */
import "./styles/frame.css";
import "./styles/trees.css";
import "./styles/map.css";
import "./styles/side.css";
import "./styles/listing.css";
import type { AnyWidget } from "@anywidget/types";
import { addStyles, closer } from "../host";
import { Explorer } from "./explorer";
import { Link } from "./link";
import type { Traits } from "./protocol";

const widget: AnyWidget<Traits> = () => {
  let link: Link;
  return {
    initialize({ model }) {
      link = new Link(model);
      return () => link.close();
    },
    render({ model, el }) {
      addStyles(el, model);
      return closer(new Explorer(model, link, el));
    },
  };
};

export default widget;
