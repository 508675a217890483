// The box in which the current position's comment is written.
import { html } from "../../dom";
import type { Game } from "../protocol";

const PAUSE_MS = 500;

/** What is typed is sent after a pause, on Enter, and before the box turns to another position. */
export function commentBox(game: Game) {
  const label = "Comment on this position";
  const element = html("textarea", { rows: 2, placeholder: label, "aria-label": label });
  let about = game.view;
  let state: "saved" | "typing" | "sending" = "saved";
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function send(): Promise<void> {
    clearTimeout(timer);
    if (state !== "typing") return;
    state = "sending";
    const { node } = about;
    const { refused } = await game.ask({ type: "comment", game: about.game, node, text: element.value });
    // Refused text stays in the box, to be mended.
    if (state === "sending") state = refused && node === about.node ? "typing" : "saved";
  }

  function update(): void {
    const { view } = game;
    const isElsewhere = view.node !== about.node || view.game !== about.game;
    if (isElsewhere) send();
    about = view;
    if ((isElsewhere || state === "saved") && element.value !== view.comment) element.value = view.comment;
  }

  element.addEventListener("input", () => {
    state = "typing";
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MS);
  });
  element.addEventListener("blur", send);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.closest<HTMLElement>(".sw-table")?.focus({ preventScroll: true });
  });
  return { element, update, send };
}
