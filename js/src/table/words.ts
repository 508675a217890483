// The table in words, for labels and for screen readers.
import { BACK, type Face, type Rules, type Scene, type Step, UNKNOWN, type View } from "./protocol";
import { compare } from "./scene";

const RANKS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

export const letter = (column: number) => String.fromCharCode(97 + column);

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Python's messages are written to sit inside an error; on the table each stands alone. */
export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/(^|[.!?…]|^“.*”| s\))$/s.test(text) ? "" : ".");

export const suitName = (suit: string) => SUITS[suit] ?? suit;

export function cardName(face: Face): string {
  if (face === BACK) return "a face-down card";
  if (face === UNKNOWN) return "an unknown card";
  return `${RANKS[face.charAt(0)] ?? face.charAt(0)} of ${suitName(face.charAt(1))}`;
}

export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  const pad = (value: number) => String(value).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${lead}:${pad(whole % 60)}`;
}

export const dealName = ({ seed, numbering }: Rules) =>
  seed === null ? "custom" : `${seed}${numbering === "pysol" ? " (PySol)" : ""}`;

/** What is announced when another game, or a drill, is put on the table. */
export const opening = ({ practice, moves, rules }: View) =>
  practice
    ? `Drill: ${practice.task} ${practice.about}.`
    : `${moves > 0 ? "Resumed" : "New"} game: deal ${dealName(rules)}.`;

export function columnLabel(faces: Face[], column: number): string {
  const backs = faces.filter((face) => face === BACK).length;
  const parts = faces.filter((face) => face !== BACK).map(cardName);
  if (backs > 0) parts.unshift(`${backs} face down`);
  return `Column ${letter(column)}: ${parts.join(", ") || "empty"}`;
}

export function stepName(step: Step, { columns }: Scene): string {
  if (step === "deal") return "deal from the stock";
  const card = cardName(columns[step.column]?.[step.index] ?? BACK);
  return `${card} from ${letter(step.column)} to ${letter(step.target)}`;
}

/** What happened between two scenes, in a sentence or three. */
export function narrate(before: Scene, after: Scene): string {
  const { origins } = compare(before, after);
  const moved: string[] = [];
  const turned: string[] = [];
  after.columns.forEach((faces, column) => {
    let arrived = false;
    faces.forEach((face, index) => {
      const origin = origins[column]?.[index];
      if (typeof origin !== "object" || origin.column !== column) {
        if (!arrived) moved.push(`${cardName(face)} to ${letter(column)}`);
        arrived = true;
      } else if (face !== BACK && before.columns[column]?.[index] === BACK) {
        turned.push(`Turned up ${cardName(face)} in ${letter(column)}.`);
      }
    });
  });
  const finished = after.done.slice(before.done.length).map((suit) => `Finished a set of ${suitName(suit)}.`);
  const lead = after.stock < before.stock ? "Dealt" : "Moved";
  const stock = after.stock === before.stock ? [] : [`${plural(after.stock, "deal")} left.`];
  return [
    ...(moved.length > 0 ? [`${lead} ${moved.join(", ")}.`] : []),
    ...finished,
    ...turned,
    ...stock,
  ].join(" ");
}

/** How the deal chosen in the menu differs from the game on the table; "" if it does not. */
export function changesToCome({ nextDeal, rules }: View): string {
  const changes = [
    nextDeal.seed.trim() !== "" && `deal number ${nextDeal.seed.trim().slice(0, 20)}`,
    rules.seed !== null && nextDeal.suits !== rules.suits && plural(nextDeal.suits, "suit"),
    nextDeal.dealOnEmpty !== rules.dealOnEmpty &&
      `${nextDeal.dealOnEmpty ? "" : "no "}dealing onto empty columns`,
  ].filter(Boolean);
  return changes.length > 0 ? `For the next game: ${changes.join(", ")}.` : "";
}
