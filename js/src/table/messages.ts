// Chooses the one thing that matters most just now, and what can be done about it.
import { MAX_ARROWS } from "./arrows";
import type { Message } from "./banner";
import type { Playback } from "./playback";
import type { Comparison, Gesture, PlanName, Retry, View } from "./protocol";
import { unknownColumns } from "./scene";
import { changesToCome, plural, sentence } from "./words";

/** What the buttons beside a message can do. */
export interface Responses {
  act(gesture: Gesture): unknown;
  newDeal(): void;
  playHint(): void;
  playSolution(speed: number): void;
  askForCard(column: number): void;
  open(name: "review"): void;
}

const advice = (text: string, actions?: Message["actions"]): Message => ({ text, tone: "advice", actions });

export const CONNECTION: Record<"gone" | "waiting", Message> = {
  gone: {
    text: "The kernel has stopped or restarted. Run this cell again to go on playing.",
    tone: "refusal",
  },
  waiting: {
    text: "Waiting for Python. Moves are kept while a cell runs; if the kernel has stopped, run this cell again.",
    tone: "refusal",
  },
};

export function previewMessage({ preview }: View, table: Responses): Message | null {
  const actions = { "Back to my game": () => table.act({ type: "endPreview" }) };
  return preview && advice("This is the explorer's node. Your game is as you left it.", actions);
}

export function playbackMessage(playback: Playback, { coach }: View): Message | null {
  if (playback.state === "off") return null;
  const pace: Message["actions"] =
    playback.state === "playing"
      ? { Pause: () => playback.set("paused") }
      : { Play: () => playback.play(), Step: () => playback.step() };
  const solver = `The solver is ${playback.state}.`;
  return advice(playback.source === "playHint" ? (coach.hint?.reason ?? "") : solver, {
    ...pace,
    [`Speed ${playback.speed}×`]: () => playback.changeSpeed(),
    Stop: () => playback.set("off"),
  });
}

export function gameMessage(view: View, table: Responses, isReviewing: boolean): Message {
  const { coach, saving, status, moves } = view;
  const send = (gesture: Gesture) => () => table.act(gesture);
  const watch = coach.canWatch && { "Watch the solution": () => table.playSolution(1) };
  const goBack = coach.canRescue && { "Back to winnable": send({ type: "rescue" }) };
  const review = !isReviewing && { Review: () => table.open("review") };
  const newDeal = { "New Deal": () => table.newDeal() };
  const correct = view.following && { "Correct a card": () => table.askForCard(firstNamed(view)) };
  const [unknown] = unknownColumns(view);

  if (saving.notice) {
    return { text: saving.notice, tone: "refusal", actions: { OK: send({ type: "dismiss" }) } };
  }
  if (coach.working) return advice(coach.working, { Cancel: send({ type: "hush" }) });
  if (coach.comparison) return comparisonMessage(coach.comparison, table);
  if (coach.hint) {
    const { steps, heading, reason, hasNext } = coach.hint;
    const length = `${steps.length} moves`;
    const size = steps.length > MAX_ARROWS && !reason.includes(length) ? ` ${length} to go.` : "";
    const cards = coach.helpfulCards ? ` ${sentence(coach.helpfulCards)}` : "";
    return advice(`${heading ? `${heading}: ` : ""}${sentence(reason)}${size}${cards}`, {
      "Play it": () => table.playHint(),
      ...(hasNext && { Next: send({ type: "hint" }) }),
      Hide: send({ type: "hush" }),
    });
  }
  if (coach.retry) return retryMessage(coach.retry, table);
  if (coach.tutor) {
    const { text, canUndo, canShow } = coach.tutor;
    const { inTrouble } = coach;
    return advice(inTrouble ? `${sentence(text)} ${coach.notice ?? trouble(view)}` : text, {
      ...(canUndo && { Undo: send({ type: "takeBack" }) }),
      ...(canShow && { "Show me": send({ type: "showBetter" }) }),
      ...(inTrouble && goBack ? { ...goBack, ...review } : { "Play on": send({ type: "hush" }) }),
    });
  }
  if (unknown !== undefined) {
    return advice("Click a ? to say which card it is.", {
      "Fill it in": () => table.askForCard(unknown),
      ...correct,
    });
  }
  if (status === "won")
    return advice("You won!", { ...newDeal, ...review, "Play again": send({ type: "again" }) });
  if (coach.review?.summary && !isReviewing) {
    return advice(coach.review.summary, { ...watch, ...goBack, Close: send({ type: "hush" }) });
  }
  if (saving.offer) {
    const { key, title, moves: played } = saving.offer;
    return advice(`Unfinished game: ${title}, ${plural(played, "move")}.`, {
      Resume: send({ type: "resume", key }),
      "Not now": send({ type: "dismiss" }),
    });
  }
  if (coach.canFinish) {
    return advice("Nothing is hidden and the win is proved.", {
      "Finish for me": () => table.playSolution(4),
    });
  }
  if (coach.inTrouble) {
    const wayBack: Message["actions"] | false = goBack || (moves > 0 && { Undo: send({ type: "undo" }) });
    const ways = { ...wayBack, ...(coach.canReview && review), ...newDeal, ...correct };
    return advice(coach.notice ?? trouble(view), ways);
  }
  if (coach.notice) return advice(coach.notice);
  const toCome = changesToCome(view);
  if (toCome && moves === 0) return advice(toCome, newDeal);
  return {
    text: tip(view),
    tone: "plain",
    actions: {
      ...(coach.verdict === "winnable" && watch),
      ...(coach.verdict && coach.canReview && review),
      ...correct,
    },
  };
}

function comparisonMessage(comparison: Comparison, table: Responses): Message {
  const show =
    (plan: PlanName | null, at = 0) =>
    () =>
      table.act({ type: "look", plan, at });
  const { look } = comparison;
  if (!look) {
    return advice("Just before your move. Dashed white is what you played; solid gold is better.", {
      "Step through": show("better"),
      "Play it": () => table.playHint(),
    });
  }
  const { plan, at, caption } = look;
  const other = plan === "played" ? "better" : "played";
  // Every button keeps its place from move to move, so that it can be pressed again and again.
  return advice(caption, {
    ...(at < comparison[plan].end
      ? { "Next move": show(plan, at + 1) }
      : { "Other end": show(other, comparison[other].end) }),
    Previous: at > 0 ? show(plan, at - 1) : show(null),
    Done: show(null),
  });
}

function retryMessage({ text, canUndo, isDone, next }: Retry, table: Responses): Message {
  const send = (gesture: Gesture) => () => table.act(gesture);
  return {
    text,
    // The first button of advice is gold, and only a try that is wrong or over calls for one.
    tone: canUndo || isDone ? "advice" : "plain",
    actions: {
      ...(canUndo && { Undo: send({ type: "takeBack" }) }),
      ...(!isDone && { "Show me": send({ type: "showBetter" }) }),
      ...(next !== null && !canUndo && { "Next mistake": send({ type: "retry", index: next }) }),
      "Back to my game": send({ type: "ownLine" }),
    },
  };
}

function trouble({ status, coach }: View): string {
  if (status === "stuck") return "No move is left.";
  return coach.verdict === "unknown"
    ? "The solver found no win from here, and no proof that there is none."
    : "No line wins from here.";
}

function tip({ moves, coach, comment }: View): string {
  if (comment) return `“${comment.length > 140 ? `${comment.slice(0, 140)}…` : comment}”`;
  if (coach.marks.length > 1) return "Gold marks the best move. A white letter names the column for another.";
  return moves === 0 ? "Drag a card, or click it to send it to its best place. Click the stock to deal." : "";
}

/** The column to offer first for a correction. */
const firstNamed = (view: View) =>
  Math.max(
    view.columns.findIndex((faces, column) => faces.length > 0 && !unknownColumns(view).includes(column)),
    0,
  );
