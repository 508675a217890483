// What the coach publishes, and the gestures that it takes.
import type { Step } from "./cards";

export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Review {
  /** Every position up to this move is winnable, and none from `lostFrom` on. */
  winnableTo: number | null;
  lostFrom: number | null;
  summary: string | null;
  /** The move that is proved to have lost the win. */
  blamed: number | null;
}

/** A choice that was made after `depth` moves, when the best plan had this `chance`. */
export interface Mistake {
  depth: number;
  chance: number;
  grade: string;
  cost: string;
}

export interface Report {
  /** How far the judging has got. Until it is done, the lists are empty. */
  working: string | null;
  /** A chance that is not known is null. */
  chances: { depth: number; chance: number | null }[];
  deals: number[];
  mistakes: Mistake[];
  totals: [name: string, value: string][];
  note: string;
  /** The mistake that the player went to last. */
  chosen: number | null;
  /** The current line is the reported one up to this move. */
  sharedTo: number;
  isStale: boolean;
}

export interface Coach {
  working: string | null;
  /** The heading goes once the player begins to follow the plan. */
  hint: { steps: Step[]; heading: string | null; reason: string; hasNext: boolean } | null;
  /** Best first. */
  marks: Step[];
  verdict: Verdict | "thinking" | null;
  review: Review | null;
  /** The meter. Its chance is null while it is being worked out, or can't be. */
  odds: { chance: number | null; text: string; meaning: string } | null;
  /** What the tutor has to say, and which answers it takes. */
  tutor: { text: string; canUndo: boolean; canShow: boolean } | null;
  report: Report | null;
  canFinish: boolean;
  canReview: boolean;
  /** The game is lost, or may be. */
  inTrouble: boolean;
  notice: string | null;
}

export type CoachGesture =
  | { type: "hint" | "playHint" | "hush" | "playSolution" | "rescue" | "review" }
  | { type: "report" | "closeReport" | "ownLine" | "takeBack" | "showBetter" }
  | { type: "look"; plan: "played" | "better" | null; at?: number }
  | { type: "mistake" | "retry"; index: number };
