// What the banner says and the keys do while a drill is on the table.
import type { Message } from "./banner";
import type { Gesture, Practice } from "./protocol";

export interface Drilling {
  act(gesture: Gesture): unknown;
  open(name: "drills"): void;
  playHint(): void;
  say(text: string, tone: "advice"): void;
}

export function practiceMessage({ state, message }: Practice, table: Drilling): Message {
  const send = (gesture: Gesture) => () => table.act(gesture);
  const again = { Restart: send({ type: "restart" }) };
  const actions: Record<Practice["state"], Message["actions"]> = {
    trying: {},
    answering: {
      "Next move": send({ type: "playHint" }),
      "Play it": () => table.playHint(),
      Hide: send({ type: "hush" }),
    },
    reached: { "Next drill": send({ type: "practise" }), ...again },
    outOfReach: { Undo: send({ type: "undo" }), ...again },
  };
  return { text: message, tone: "advice", actions: actions[state] };
}

/** These take the place of the game's keys. */
export const practiceKeys = (table: Drilling) => ({
  t: () => table.act({ type: "nudge" }),
  n: () => table.act({ type: "practise" }),
  m: () => table.open("drills"),
  v: () => table.say("A drill has no review. Go back to your game for that.", "advice"),
});
