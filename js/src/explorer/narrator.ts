// Says what has just happened. In predict mode it also asks what comes next, and gives Python's verdict.
import { button, div, html, refill, setText } from "../dom";
import type { Question, Story, View } from "./protocol";
import type { Scene } from "./scene";

const NO_QUESTION = "This step has no question.";
const LOOKING = "Click a node to see it.";

function keepLongest({ dataset }: HTMLElement, texts: string[]): void {
  dataset.text = texts.reduce((a, b) => (b.length > a.length ? b : a), dataset.text ?? "");
}

/** A line of text that always takes the room of its longest, so that the tree below stays still. */
function steadyLine(name: string) {
  const [text, strut] = [
    html("p", { class: `spider-explorer-${name}` }),
    html("p", { "aria-hidden": "true" }),
  ];
  return { text, strut, element: div("spider-explorer-steady", text, strut) };
}

export class Narrator {
  /** The question that is waiting for an answer. */
  question: Question | undefined;
  private readonly sentence = steadyLine("sentence");
  private readonly asked = steadyLine("question");
  private readonly buttons = div("spider-explorer-tools");
  private readonly quiz = div("spider-explorer-quiz", this.asked.element, this.buttons);
  readonly element = div("spider-explorer-narrator", this.sentence.element, this.quiz);
  private score: View["score"] = { right: 0, asked: 0 };
  private step = 0;
  private isFinished = false;
  /** Whether the user has put off answering, to click on nodes and see them. */
  private isLooking = false;
  private measured: Story | undefined;

  constructor(
    private readonly moves: { answer(given: boolean): void; stepOn(): void; seekQuestion(): void },
    private readonly focusTree: () => void,
  ) {
    // The second half of a double click must not answer a question that nobody has read.
    const ignoreRepeat = (event: MouseEvent) => event.detail > 1 && this.question && event.stopPropagation();
    this.buttons.addEventListener("click", ignoreRepeat, { capture: true });
  }

  show(scene: Scene, isPredicting: boolean, view: View): void {
    const { news, story } = scene;
    if (scene.step !== this.step || !isPredicting) this.isLooking = false;
    this.step = scene.step;
    this.question = (isPredicting && news?.question) || undefined;
    this.score = view.score;
    this.element.hidden = story.steps.length === 0;
    this.quiz.hidden = !(isPredicting && scene.packed.asks);
    this.element.toggleAttribute("data-asks", !this.quiz.hidden);

    const verdict = !this.quiz.hidden && view.verdict?.step === this.step && view.verdict;
    refill(this.sentence.text, [verdict, news?.sentence], () => {
      if (!verdict) return [news?.sentence ?? "Waiting for Python to describe this step…"];
      const word = html(
        "strong",
        { "data-right": String(verdict.isRight) },
        verdict.isRight ? "✓ Right." : "✗ Not quite.",
      );
      return [word, ` ${verdict.reason}`];
    });
    this.isFinished = scene.isFinished;
    this.ask();
    this.keepRoom(story, isPredicting);
  }

  /** Whether a click on a node is an answer. */
  get wantsNode(): boolean {
    return this.question?.about === null && !this.isLooking;
  }

  private ask(): void {
    const idle = this.isFinished ? this.ending : NO_QUESTION;
    setText(this.asked.text, this.isLooking ? LOOKING : (this.question?.text ?? idle));
    this.quiz.toggleAttribute("data-idle", !this.question && !this.isFinished);
    const choices = Object.entries(this.choices());
    const hadFocus = this.buttons.matches(":focus-within");
    refill(
      this.buttons,
      choices.map(([name]) => name),
      () =>
        choices.map(([name, action]) =>
          button(name, action, { class: "spider-explorer-button", "data-answer": !this.wantsNode }),
        ),
    );
    if (!hadFocus || this.buttons.matches(":focus-within")) return;
    // The focus goes to where the next answer is given.
    const first = this.wantsNode ? null : this.buttons.querySelector("button");
    if (first) first.focus({ preventScroll: true });
    else this.focusTree();
  }

  /** The buttons, by name. */
  private choices(): Record<string, () => void> {
    const { question, moves } = this;
    if (!question)
      return this.isFinished ? {} : { "Go on": moves.stepOn, "Next question": moves.seekQuestion };
    if (question.about !== null) return { Yes: () => moves.answer(true), No: () => moves.answer(false) };
    const toggle = () => {
      this.isLooking = !this.isLooking;
      this.ask();
    };
    return { [this.isLooking ? "Answer now" : "Look first"]: toggle };
  }

  private get ending(): string {
    const { right, asked } = this.score;
    if (asked === 0) return "The search is over. Go back to the first step to predict it.";
    return `The search is over. You got ${right} of ${asked} right.`;
  }

  /** Room is never given back. In predict mode it is taken only as needed, so it tells nothing. */
  private keepRoom(story: Story, isPredicting: boolean): void {
    const isNew = !isPredicting && story !== this.measured;
    if (isNew) this.measured = story;
    const coming = isNew ? story.steps.map(({ sentence }) => sentence) : [];
    keepLongest(this.sentence.strut, [this.sentence.text.textContent, ...coming]);
    keepLongest(this.asked.strut, [this.question?.text ?? "", LOOKING]);
  }
}
