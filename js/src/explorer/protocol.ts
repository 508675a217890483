// What spider_widget/widget/explorer/widget.py and the page say to each other.
import type { BaseReply, BaseTraits, BaseView } from "../link";

/** A step of the search, and the mark that a node gets at it. */
export type Change = [step: number, mark: string];

export type Point = [x: number, y: number];

/** Text that a node has at every step. Its style is move, comment, state or board. */
export type Line = [text: string, style: string];

/** A node, packed: thousands are sent at once. The root's `parent` is -1. */
export type PackedNode = [
  key: number,
  parent: number,
  lines: Line[],
  labels: string[],
  labelledAt: number,
  kind: string,
  changes: Change[],
  /** The step from which it has children that were left out, if it ever has. */
  incompleteFrom: number | null,
  /** Labels that vary are in the story. A node that unfolds has children that are yet to be made. */
  flags: { onLine?: true; varies?: true; unfolds?: true },
];

/** A node's outline and the places of its contents, in pixels from its middle. */
export interface Shape {
  outline: string;
  wide: [left: number, right: number];
  tall: [up: number, down: number];
  icon: Point;
  /** Of the node's lines. Any further ones are left out. */
  baselines: number[];
  labels: Point;
  picture: number | null;
}

/** One way to draw the tree, packed as closely as it can be. */
export interface Layout {
  /** The last step that it serves. In predict mode, it is the step that it was made for. */
  until: number;
  merit: number;
  isSideways: boolean;
  size: Point;
  shapes: Shape[];
  /**
   * Of the nodes that are there by then, and not folded away. `crowding` is how far a node's row
   * can be squeezed before it or a sibling touches another.
   */
  places: [key: number, x: number, y: number, crowding: number, shape: number][];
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
  /** The node that a question of yes or no is about. If it is null, the answer is a node. */
  about: number | null;
}

/** An entry of a list names its node by key, if it holds one. */
export type Variable = [
  name: string,
  text: string,
  isChanged: boolean,
  entries: [text: string, key: number | null][] | null,
];

/** Where a traced function is. */
export interface Code {
  title: string;
  /** An index into the story's sources. */
  source: number;
  /** The index of the line that has just run, or -1. */
  running: number;
  variables: Variable[];
}

export interface Step {
  sentence: string;
  counts: string;
  /** Keys. The focus is -1 if there is none. */
  focus: number;
  path: number[];
  hasRollout: boolean;
  panel: Panel | null;
  /** A frontier, in an order that does not give the next node away. */
  predictPanel: Panel | null;
  code: Code | null;
  /** About the next step. */
  question: Question | null;
}

/** The steps from `first` on: all those of a short search, or a stretch of a long one. */
export interface Story {
  first: number;
  steps: Step[];
  labels: [key: number, changes: [step: number, labels: string[]][]][];
  /** The lines of each function that runs in these steps; none if Python has not kept them. */
  sources: string[][];
}

/** It has the layer and the path of its sample, and is listed from a step on. */
export type LegendEntry = [meaning: string, layer: string, path: string, since: number];

export interface PackedScene {
  title: string;
  summary: string;
  omission: string;
  legend: LegendEntry[];
  /** Of the game. */
  columns: number;
  lastStep: number;
  /** Whether predict mode asks about this tree. Of two, it asks about one. */
  asks: boolean;
  /** Whether it is the trace of a user's function. Then every step has code. */
  hasCode: boolean;
  /** Whether each step adds a layer to a tree that may be too deep to be read whole. */
  isLayered: boolean;
  /** The node to show first, and whenever the scene is replaced; or -1. */
  present: number;
  /** More than 0 where the start of a history is left out. */
  rootDepth: number;
  nodes: PackedNode[];
  images: [key: number, address: string, size: Point][];
  links: [source: number, target: number, move: string][];
}

export interface Layered {
  /** The name and the attributes of each path, from the bottom up. */
  layers: [name: string, attributes: Record<string, string>][];
}

export type Text = [point: Point, text: string, styles: string];

/** A part of a map, painted. */
export type Look = [paths: [layer: string, path: string][], texts: Text[]];

/** From the step of each change on, it shows a node, or none (-1), and has one of the map's looks. */
export type Place = [
  box: [x: number, y: number, width: number, height: number],
  outline: string,
  changes: [step: number, key: number, look: number][],
];

export interface PackedMap extends Layered {
  size: Point;
  /** It takes the outline of the place where the search is. */
  focusLayer: string;
  background: Look;
  /** The solution, for the last step. */
  line: Look[0];
  places: Place[];
  looks: Look[];
  /** By key, the index of a node's place, or -1. It covers the nodes that the scene leaves out. */
  nodePlaces: number[];
  legend: LegendEntry[];
}

export interface Styles extends Layered {
  /** Path data: the icon of each mark, the dot round a node without room, and a rollout's arrows. */
  signs: Record<string, string>;
  textSize: number;
  lineHeight: number;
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
  /** Of the first answers in predict mode. */
  score: { right: number; asked: number };
  /** On the latest answer. It is shown at `step`. */
  verdict: { step: number; isRight: boolean; reason: string } | null;
  hasTable: boolean;
  /** How far Python has got with the children of a node that was unfolded. */
  working: string | null;
}

/** Each of these selects its node. "send" also takes the table there. */
export interface NodeGesture extends Choice {
  type: "select" | "send" | "fold" | "unfold";
}

/** Yes or no, or the key of a node. One that was chosen on the map stands for its place. */
export interface Answer {
  type: "answer";
  step: number;
  given: boolean | number;
  isPlace: boolean;
}

export type Gesture = NodeGesture | Answer;

export interface Traits extends BaseTraits<View> {
  step: number;
  predict: boolean;
  show: "map" | "tree" | "both";
  _styles: Styles;
  /** These are large, so they are sent only when they change. */
  _scenes: PackedScene[];
  _maps: (PackedMap | null)[];
  _layouts: Layout[][];
  _stories: Story[];
}
