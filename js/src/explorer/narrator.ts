// Says what has just happened. In predict mode it also asks what comes next, and marks the answer.
import { button, div, html, refill, setText } from "../dom";
import type { Question, Story } from "./protocol";
import type { Scene } from "./scene";

const NO_QUESTION = "This step has no question.";
const LOOKING = "Click a node to see it.";

const longest = (texts: string[]) => texts.reduce((a, b) => (b.length > a.length ? b : a), "");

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
  private verdict: { step: number; isRight: boolean; reason: string } | undefined;
  /** By step, whether the first answer was right. */
  private readonly firstAnswers = new Map<number, boolean>();
  private step = 0;
  private isFinished = false;
  /** Whether the user has put off answering, to click on nodes and see them. */
  private isLooking = false;
  private measured: [Story, boolean] | undefined;

  constructor(
    private readonly moves: { stepOn(): void; seekQuestion(): void },
    private readonly focusTree: () => void,
  ) {
    // The second half of a double click must not answer a question that nobody has read.
    const ignoreRepeat = (event: MouseEvent) => event.detail > 1 && this.question && event.stopPropagation();
    this.buttons.addEventListener("click", ignoreRepeat, { capture: true });
  }

  show(scene: Scene, isPredicting: boolean): void {
    const { news, story } = scene;
    if (scene.step !== this.step || !isPredicting) this.isLooking = false;
    this.step = scene.step;
    this.question = (isPredicting && news?.question) || undefined;
    if (!isPredicting) this.firstAnswers.clear();
    if (!isPredicting || this.verdict?.step !== this.step) this.verdict = undefined;
    this.element.hidden = story.steps.length === 0;
    this.quiz.hidden = !(isPredicting && scene.packed.asks);
    this.keepRoom(story, isPredicting);

    const { verdict } = this;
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
  }

  /** Whether a click on a node is an answer. */
  get wantsNode(): boolean {
    return this.question?.isCut === null && !this.isLooking;
  }

  /** Take yes or no, or the key of a node, and go on to the next step. */
  answer(given: boolean | number): void {
    const { question } = this;
    if (question) {
      const isRight = given === (question.isCut ?? question.key);
      this.verdict = { step: this.step + 1, isRight, reason: question.reason };
      if (!this.firstAnswers.has(this.step)) this.firstAnswers.set(this.step, isRight);
    }
    this.moves.stepOn();
  }

  private ask(): void {
    const idle = this.isFinished ? this.score : NO_QUESTION;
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
    if (question.isCut !== null) return { Yes: () => this.answer(true), No: () => this.answer(false) };
    const toggle = () => {
      this.isLooking = !this.isLooking;
      this.ask();
    };
    return { [this.isLooking ? "Answer now" : "Look first"]: toggle };
  }

  private get score(): string {
    const answers = [...this.firstAnswers.values()];
    if (answers.length === 0) return "The search is over. Go back to the first step to predict it.";
    return `The search is over. You got ${answers.filter(Boolean).length} of ${answers.length} right.`;
  }

  private keepRoom(story: Story, isPredicting: boolean): void {
    if (this.measured?.[0] === story && this.measured[1] === isPredicting) return;
    // A long search is told in stretches, and the room that an earlier one took is not given back.
    const earlier = this.measured?.[1] === isPredicting ? (this.sentence.strut.dataset.text ?? "") : "";
    this.measured = [story, isPredicting];
    const sentences = story.steps.map(({ sentence }) => sentence);
    const questions = isPredicting ? story.steps.flatMap(({ question }) => question ?? []) : [];
    const reasons = questions.map(({ reason }) => `✗ Not quite. ${reason}`);
    this.sentence.strut.dataset.text = longest([earlier, ...sentences, ...reasons]);
    this.asked.strut.dataset.text = longest([...questions.map(({ text }) => text), LOOKING]);
  }
}
