import type { AnyWidget } from "@anywidget/types";
import { addStyles, closer } from "../host";
import { Link } from "./link";
import type { Traits } from "./protocol";
import { Table } from "./table";
import "./styles/frame.css";
import "./styles/bars.css";
import "./styles/felt.css";
import "./styles/cards.css";
import "./styles/panels.css";
import "./styles/practice.css";
import "./styles/results.css";
import "./styles/review.css";
import "./styles/saved.css";

const widget: AnyWidget<Traits> = () => {
  let link: Link;
  return {
    initialize({ model }) {
      link = new Link(model);
      return () => link.close();
    },
    render({ model, el }) {
      addStyles(el, model);
      return closer(new Table(link, el));
    },
  };
};

export default widget;
