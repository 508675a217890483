// What the coach publishes, and the gestures that it takes.
import type { Scene, Step } from "./cards";

export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Review {
  /** Every position up to this move is winnable, and none from `lostFrom` on. */
  winnableTo: number | null;
  lostFrom: number | null;
  summary: string | null;
  /** The move that is proved to have lost the win. */
  blamed: number | null;
}

/** A costly move that was made after `depth` moves, when the best plan had this `chance`. */
export interface Mistake {
  depth: number;
  chance: number;
  /** The move in words. */
  move: string;
  grade: string;
  /** Such as "from 62% to 41%". */
  cost: string;
  kind: string;
}

export interface Report {
  /** How far the judging has got. Until it is done, the lists are empty. */
  working: string | null;
  /** A chance that is not known is null. */
  chances: { depth: number; chance: number | null }[];
  deals: number[];
  /** The solver played the moves after `from`, up to `to`. */
  bySolver: { from: number; to: number }[];
  /** Worst first. */
  mistakes: Mistake[];
  /** Good plans that met bad cards. */
  badCards: string[];
  totals: [name: string, value: string][];
  /** Which moves it covers. */
  scope: string;
  note: string;
  /** The mistake that the player went to last. */
  chosen: number | null;
  /** The reported line has `length` moves, and the current line is the same up to `sharedTo`. */
  length: number;
  sharedTo: number;
  isStale: boolean;
}

export type PlanName = "played" | "better";

export interface Outline {
  first: Step;
  /** Each begins after `at` of the plan's moves. */
  steps: { at: number; words: string; moves: string[] }[];
  /** The plan's table is final after this many moves. A closing deal is not made. */
  end: number;
}

/** A table on the way of a plan, which is shown in place of the game's. */
export interface Look {
  plan: PlanName;
  at: number;
  table: Scene;
  next: Step | null;
  /** At a plan's end: how many cards of each column lie just so at the other plan's end. */
  alike: number[] | null;
  caption: string;
}

/** The chosen mistake beside the better plan, while the game stands just before it. */
export interface Comparison extends Record<PlanName, Outline> {
  why: string;
  cost: string;
  drill: string | null;
  look: Look | null;
}

/** How a second try at a mistake is going. */
export interface Retry {
  text: string;
  /** It has gone wrong. */
  canUndo: boolean;
  isDone: boolean;
  /** The mistake to try after this one. */
  next: number | null;
}

export interface Coach {
  working: string | null;
  /** The heading goes once the player begins to follow the plan. */
  hint: { steps: Step[]; heading: string | null; reason: string; hasNext: boolean } | null;
  /** A sentence on the card that the hint turns, or that one is being worked out. */
  helpfulCards: string | null;
  /** Best first. */
  marks: Step[];
  verdict: Verdict | "thinking" | null;
  review: Review | null;
  /** The meter. Its chance is null while it is being worked out, or can't be. */
  odds: { chance: number | null; text: string; meaning: string } | null;
  /** What the tutor has to say, and which answers it takes. */
  tutor: { text: string; canUndo: boolean; canShow: boolean } | null;
  retry: Retry | null;
  report: Report | null;
  comparison: Comparison | null;
  /** The solver knows a win from here. */
  canWatch: boolean;
  /** The solver may know, or find, a winnable position to go back to. */
  canRescue: boolean;
  canFinish: boolean;
  canReview: boolean;
  /** The game is lost, or may be. */
  inTrouble: boolean;
  notice: string | null;
}

export type CoachGesture =
  | { type: "hint" | "playHint" | "hush" | "playSolution" | "rescue" | "review" }
  | { type: "report"; afresh?: boolean; isAsked?: boolean }
  | { type: "closeReport" | "ownLine" | "takeBack" | "showBetter" }
  | { type: "look"; plan: PlanName | null; at?: number }
  | { type: "mistake" | "retry"; index: number };
