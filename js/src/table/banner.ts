// The one line under the felt that says what matters most just now, with what can be done about it.
import { MAX_ARROWS } from "./arrows";
import { button, div, html, refill, setText } from "./dom";
import { type Gesture, UNKNOWN } from "./protocol";
import type { Table } from "./table";
import { plural, sentence } from "./words";

type Tone = "plain" | "advice" | "refusal";

interface Message {
  text: string;
  tone: Tone;
  actions?: Record<string, () => unknown>;
}

const SAID_MS = 6000;
const CONNECTION = {
  gone: "The kernel has stopped or restarted. Run this cell again to go on playing.",
  waiting:
    "Waiting for Python. Moves are kept while a cell runs; if the kernel has stopped, run this cell again.",
};

function playbackMessage({ playback, view }: Table): Message | null {
  if (playback.state === "off") return null;
  const pace: Message["actions"] =
    playback.state === "playing"
      ? { Pause: () => playback.set("paused") }
      : { Play: () => playback.play(), Step: () => playback.step() };
  const solver = `The solver is ${playback.state}.`;
  return {
    text: playback.source === "playHint" ? (view.coach.hint?.reason ?? "") : solver,
    tone: "advice",
    actions: {
      ...pace,
      [`Speed ${playback.speed}×`]: () => playback.changeSpeed(),
      Stop: () => playback.set("off"),
    },
  };
}

function gameMessage(table: Table): Message {
  const { coach, saving, status, moves, columns } = table.view;
  const send = (gesture: Gesture) => () => table.act(gesture);
  const advice = (text: string, actions?: Message["actions"]): Message => ({ text, tone: "advice", actions });
  const review = coach.review?.summary;
  const watch = { "Watch the solution": () => table.playback.start("playSolution", 1) };
  const goBack = { "Back to winnable": send({ type: "rescue" }) };

  if (saving.notice)
    return { text: saving.notice, tone: "refusal", actions: { OK: send({ type: "dismiss" }) } };
  if (coach.working) return advice(coach.working, { Cancel: send({ type: "hush" }) });
  if (coach.hint) {
    const { steps, reason } = coach.hint;
    const size = steps.length > MAX_ARROWS ? ` ${steps.length} moves in all.` : "";
    return advice(sentence(reason) + size, {
      "Play it": () => table.playHint(),
      Next: send({ type: "hint" }),
    });
  }
  if (columns.some((faces) => faces.at(-1) === UNKNOWN)) {
    return advice("A card has turned up that nobody has named.", { "Fill it in": () => table.open("fill") });
  }
  if (review) {
    const isWinnable = moves <= (coach.review?.winnableTo ?? -1);
    const next = coach.review?.lostFrom ? (isWinnable ? watch : goBack) : {};
    return advice(review, { ...next, Close: send({ type: "hush" }) });
  }
  if (saving.offer) {
    const { key, title, moves: played } = saving.offer;
    return advice(`Unfinished game: ${title}, ${plural(played, "move")}.`, {
      Resume: send({ type: "resume", key }),
      "Not now": send({ type: "dismiss" }),
    });
  }
  if (status === "won") return advice("You won!", { "New Deal": send({ type: "new" }) });
  if (coach.canFinish) {
    return advice("Nothing is hidden and the win is proved.", {
      "Finish for me": () => table.playback.start("playSolution", 4),
    });
  }
  const reviewIt: Message["actions"] = coach.verdict && moves > 0 ? { Review: send({ type: "review" }) } : {};
  if (coach.verdict === "unwinnable") {
    return advice(coach.notice ?? "No line wins from here.", moves > 0 ? { ...goBack, ...reviewIt } : {});
  }
  if (status === "stuck") return advice("No move is left.", { Undo: send({ type: "undo" }) });
  if (coach.notice) {
    return advice(coach.notice, {
      ...(moves > 0 ? { Undo: send({ type: "undo" }) } : {}),
      "New Deal": send({ type: "new" }),
    });
  }
  if (coach.verdict === "winnable") {
    return {
      text: "",
      tone: "plain",
      actions: { ...watch, ...reviewIt },
    };
  }
  const tip =
    moves === 0 ? "Drag a card, or click it to send it to its best place. Click the stock to deal." : "";
  return { text: tip, tone: "plain", actions: reviewIt };
}

export class Banner {
  private readonly text = html("p", { role: "status" });
  private readonly actions = div("sw-actions");
  readonly element = div("sw-banner", this.text, this.actions);
  private said: Message | null = null;
  private shown?: Message;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly table: Table) {}

  /** Shows a passing message until the next gesture, or for a few seconds. */
  say(text: string, tone: Tone): void {
    this.forget();
    this.said = { text, tone };
    this.timer = setTimeout(
      () => {
        this.forget();
        this.table.draw();
      },
      SAID_MS + text.length * 30,
    );
    this.table.draw();
  }

  forget(): void {
    clearTimeout(this.timer);
    this.said = null;
  }

  draw(): void {
    const { table } = this;
    const { health } = table.link;
    const message: Message =
      health === "live"
        ? (this.said ?? playbackMessage(table) ?? gameMessage(table))
        : { text: CONNECTION[health], tone: "refusal" };
    this.shown = message;
    this.element.dataset.tone = message.tone;
    this.text.title = sentence(message.text);
    setText(this.text, this.text.title);
    const labels = Object.keys(message.actions ?? {});
    refill(this.actions, labels, () =>
      labels.map((label) => button(label, () => this.shown?.actions?.[label]?.())),
    );
  }
}
