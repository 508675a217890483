// The line under the felt, which shows one message and its buttons.
import { button, div, html, refill, setText } from "../dom";
import { sentence } from "./words";

export interface Message {
  text: string;
  tone: "plain" | "advice" | "refusal";
  actions?: Record<string, () => unknown>;
}

const SAID_MS = 6000;

export class Banner {
  private readonly text = html("p", { role: "status" });
  private readonly actions = div("sw-actions");
  private readonly line = div("sw-banner", this.text, this.actions);
  /** Of a fixed height. A long message grows up over the felt, so that the cards keep their size. */
  readonly element = div("sw-banner-place", this.line);
  /** A passing message, which goes before the standing one. */
  private said: Message | null = null;
  private shown?: Message;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  /** How much of the felt's foot the message covers. */
  get overlap(): number {
    return this.line.offsetHeight - this.element.offsetHeight;
  }

  /** Shows a passing message until the next gesture, or for a few seconds. */
  say(message: Message): void {
    this.forget();
    this.said = message;
    this.timer = setTimeout(
      () => {
        this.forget();
        this.onChange();
      },
      SAID_MS + message.text.length * 30,
    );
    this.onChange();
  }

  /** What to show: a passing message hides the standing one, unless that `stays` beside it. */
  over(standing: Message, stays: boolean): Message {
    const { said } = this;
    if (!said || !stays) return said ?? standing;
    return { ...standing, ...said, text: `${sentence(said.text)} ${sentence(standing.text)}` };
  }

  forget(): void {
    clearTimeout(this.timer);
    this.said = null;
  }

  draw(message: Message): void {
    this.shown = message;
    this.line.dataset.tone = message.tone;
    setText(this.text, sentence(message.text));
    const labels = Object.keys(message.actions ?? {});
    refill(this.actions, labels, () =>
      labels.map((label) => button(label, () => this.shown?.actions?.[label]?.())),
    );
  }
}
