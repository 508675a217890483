// What spider_widget/widget/explorer/widget.py and the page say to each other.
import type { BaseReply, BaseTraits, BaseView } from "../link";

/** A step of the search, and the mark that a node gets at it. */
export type Change = [step: number, mark: string];

export type Point = [x: number, y: number];

/** Text that a node has at every step. Its style is edge, state, board or comment. */
export type Line = [text: string, style: string];

/** A node, packed: thousands are sent at once. `parent` is an index, or -1 for the root. */
export type PackedNode = [
  key: number,
  parent: number,
  lines: Line[],
  labels: string[],
  labelledAt: number,
  kind: string,
  changes: Change[],
  /** Labels that `vary` from step to step are in the story. */
  flags: { line?: true; cut?: true; varies?: true },
];

/** How a node is drawn, in pixels from its middle. pictures/figures.py describes the parts. */
export interface Figure {
  outline: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
  icon: Point;
  baselines: (number | null)[];
  labels: Point;
  picture: number | null;
}

/** One way to draw the tree, packed as closely as it can be. */
export interface Arrangement {
  /** The last step that it serves. An early one has places only for the first nodes. */
  until: number;
  merit: number;
  isSideways: boolean;
  size: Point;
  figures: Figure[];
  /** `crowding` is how far the node's row can be squeezed before its family touches another. */
  places: [x: number, y: number, crowding: number, figure: number][];
}

/** The frontier or a rollout. `nodes` has the key of each row, if the rows are nodes. */
export interface Panel {
  title: string;
  head: string[];
  rows: string[][];
  nodes: number[];
  foot: string;
}

export interface Question {
  text: string;
  /** The node to click or, if `isCut` is not null, the node that is asked about. */
  key: number;
  reason: string;
  isCut: boolean | null;
}

export interface Step {
  sentence: string;
  counts: string;
  /** Keys. The focus is -1 if there is none. */
  focus: number;
  path: number[];
  hasRollout: boolean;
  panel: Panel | null;
  /** About the next step. */
  question: Question | null;
}

/** The steps from `first` on: all those of a short search, or a stretch of a long one. */
export interface Story {
  first: number;
  steps: Step[];
  labels: [node: number, changes: [step: number, labels: string[]][]][];
}

export interface PackedScene {
  title: string;
  summary: string;
  omission: string;
  labelName: string;
  linkName: string;
  /** Of the game. */
  columns: number;
  lastStep: number;
  /** Whether predict mode asks about this tree. Of two, it asks about one. */
  asks: boolean;
  /** The node to show first, and whenever the scene is replaced; or -1. */
  present: number;
  /** More than 0 where the start of a history is left out. */
  rootDepth: number;
  nodes: PackedNode[];
  images: [node: number, address: string, width: number, height: number][];
  links: [source: number, target: number, move: string][];
}

export interface Look {
  colour: string;
  icon: string;
  filled: boolean;
}

export interface Looks {
  /** By mark, in the order of painting; "" is a node without one. */
  marks: [string, Look][];
  shapes: Record<string, string>;
  dot: string;
  waves: [down: string, sideways: string];
  lineColour: string;
  textSize: number;
  textLine: number;
  legibleScale: number;
  mostStretch: number;
  smallTree: number;
  mostLinks: number;
}

/** A node, named in a way that outlasts a redrawing of a game's history. */
export interface Choice {
  pane: number;
  key: number;
}

export interface Detail extends Choice {
  /** A data: address. Without one, the description is shown as text. */
  image: string;
  description: string;
  comment: string;
  moves: string;
  labels: [name: string, value: string][];
}

/** The part that is sent again after every gesture. A tick asks for a game's tree as it now is. */
export interface View extends BaseView<BaseReply> {
  /** Of the selected node. */
  detail: Detail;
  /** For each pane, the keys of its folded nodes. */
  folded: number[][];
  hasTable: boolean;
}

/** Each of these selects its node. "send" also takes the table there. */
export interface Gesture extends Choice {
  type: "select" | "send" | "fold" | "unfold";
}

export interface Traits extends BaseTraits<View> {
  step: number;
  predict: boolean;
  _looks: Looks;
  /** These are large, so they are sent only when they change. */
  _scenes: PackedScene[];
  _arrangements: Arrangement[][];
  _stories: Story[];
}
