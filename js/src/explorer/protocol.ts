// What spider_widget/widget/explorer.py and the page say to each other.
import type { BaseReply, BaseTraits, BaseView } from "../link";

/** A step of the search, and the mark that a node gets at it. */
export type Change = [step: number, mark: string];

/** A node, packed: thousands are sent at once. `parent` is an index, or -1 for the root. */
export type PackedNode = [
  key: number,
  parent: number,
  edge: string,
  lines: string[],
  labelledAt: number,
  kind: string,
  changes: Change[],
  flags: { line?: true; cut?: true },
];

/** In slots: where a node goes, and how far it and its siblings are from any neighbour. */
export type Place = [across: number, room: number];

export interface PackedScene {
  title: string;
  summary: string;
  omission: string;
  labelName: string;
  linkName: string;
  /** Of the game. */
  columns: number;
  lastStep: number;
  /** The node to show first, and whenever the scene is replaced; or -1. */
  present: number;
  /** More than 0 where the start of a history is left out. */
  rootDepth: number;
  /** In pixels at full size: a node's width and height, and its text's reach from its middle. */
  slot: number;
  row: number;
  above: number;
  nodes: PackedNode[];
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
  lineColour: string;
  radius: number;
  textSize: number;
  textLine: number;
  legibleScale: number;
  mostLinks: number;
}

/** A node, named in a way that outlasts a redrawing of a game's history. */
export interface Choice {
  pane: number;
  key: number;
}

export interface Detail extends Choice {
  svg: string;
  description: string;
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
  _looks: Looks;
  /** These two are large, so they are sent only when they change. */
  _scenes: PackedScene[];
  _places: Place[][];
}
