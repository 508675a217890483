// What Python publishes and what the page reports. The other side is spider_widget/widget/.
import type { BaseReply, BaseTraits, BaseView } from "../../link";
import type { Face, Grip, Scene } from "./cards";
import type { Coach, CoachGesture } from "./coach";
import type { Practice, PracticeGesture } from "./practice";
import type { SavedGame, SavingGesture, SavingReply } from "./saved";

export * from "./cards";
export type * from "./coach";
export type * from "./practice";
export type * from "./saved";

export interface Rules {
  suits: number;
  dealOnEmpty: boolean;
  seed: string | null;
  numbering: string | null;
  sets: number;
  ranks: number;
}

export type Option = "instantHints" | "odds" | "tutor" | "verdict" | "winnableOnly";

/** What the Game menu says that the next game will be. An empty seed stands for a random one. */
export interface NextDeal {
  suits: number;
  seed: string;
  numbering: string;
  dealOnEmpty: boolean;
}

export interface Row {
  depth: number;
  /** The move, then perhaps a tab and the card that it moved. */
  text: string;
}

/** A line that was left: it starts with `text` as move number `depth`. */
export interface Branch extends Row {
  child: number;
  length: number;
}

/** The start of a comment on any line of the game. */
export interface Bookmark {
  node: number;
  depth: number;
  isOnLine: boolean;
  text: string;
}

export interface Reply extends BaseReply, SavingReply {
  said?: string;
  text?: string;
  name?: string;
  list?: { rows: Row[]; branches: Branch[]; moreBranches: number; comments: Bookmark[] };
}

export interface View extends Scene, BaseView<Reply> {
  /** Changes when another game is put on the table. */
  game: number;
  rules: Rules;
  grips: Grip[];
  status: "playing" | "won" | "stuck";
  score: number;
  moves: number;
  /** The current line's length, counting moves that can be redone. */
  length: number;
  undos: number;
  hints: number;
  /** How often the solver has helped. */
  solves: number;
  seconds: number;
  /** Seconds until the clock stops for want of a move; 0 if it is not running. */
  clockStopsIn: number;
  /** The game began with unknown cards, which the player names. */
  following: boolean;
  /** The number of the current node, and its comment. */
  node: number;
  comment: string;
  /** Rises when any comment changes. */
  commentEdits: number;
  nextDeal: NextDeal;
  options: Record<Option, boolean>;
  coach: Coach;
  /** While this is set, the cards and the figures above are the drill's. */
  practice: Practice | null;
  /** A node of a linked explorer, which is shown in place of the cards until the next gesture. */
  preview: Scene | null;
  saving: { on: boolean; offer: SavedGame | null; notice: string | null };
}

/** A null index takes as many cards as fit; a null target is the best place. */
export interface MoveGesture {
  type: "move";
  column: number;
  index: number | null;
  face: Face | null;
  target: number | null;
}

export type Gesture =
  | MoveGesture
  | { type: "deal" | "undo" | "redo" | "restart" | "tick" | "clock" }
  | { type: "new" | "daily" | "again" | "endPreview" }
  | CoachGesture
  | PracticeGesture
  | SavingGesture
  | { type: "goto"; depth: number; continues?: boolean }
  | { type: "comment"; game: number; node: number; text: string }
  | { type: "bookmark"; node: number }
  | { type: "branch"; depth: number; child: number }
  | { type: "list"; start: number; count: number; branches: number }
  | ({ type: "choose" } & Partial<NextDeal>)
  | { type: "option"; name: Option; on: boolean }
  | { type: "recall"; names: Option[] }
  | { type: "fill"; column: number; card: string };

/** The game in Python, as the parts of the table see it. */
export interface Game {
  readonly view: View;
  /** Sends a gesture and shows what Python says to it. */
  ask(gesture: Gesture): Promise<Reply>;
  /** The same for something that the player did, which ends any passing message or playback. */
  act(gesture: Gesture): Promise<Reply>;
}

export type Traits = BaseTraits<View>;
