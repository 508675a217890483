// Records and positions, to and from the player's own machine.
import { html } from "../../dom";
import type { Game } from "../protocol";
import type { Needs } from "./frame";

export type FileActions = Needs<"closePanel" | "say" | "show">;

/** Jupyter's server drops a connection that sends 10 MiB at once, and base64 adds a third. */
const MAX_UPLOAD_MB = 6;

export function downloadRecord(table: FileActions): void {
  table.closePanel();
  download(table);
}

/** A saved game, or else the one on the table. */
export async function download(table: Game, key?: number): Promise<void> {
  const { text, name } = await table.act({ type: "download", key });
  if (text === undefined || name === undefined) return;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function openRecord(table: FileActions): void {
  const picker = html("input", { type: "file" });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (!file) return;
    table.closePanel();
    if (file.size > MAX_UPLOAD_MB * 1e6) {
      return table.say(
        `${file.name} is over ${MAX_UPLOAD_MB} MB, which is too large for the table to open.`,
        "refusal",
      );
    }
    // Python gets the bytes, since it knows the encodings that people's files come in.
    const reader = new FileReader();
    reader.onload = () =>
      table.act({ type: "open", base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => table.say(`${file.name} could not be read.`, "refusal");
    reader.readAsDataURL(file);
  });
  picker.click();
}

export async function copyPosition(table: FileActions): Promise<void> {
  table.closePanel();
  const answer = table.act({ type: "copy" });
  try {
    // WebKit allows a write only during the click, so it is begun before Python has answered.
    const blob = answer.then(({ text }) =>
      text === undefined ? Promise.reject() : new Blob([text], { type: "text/plain" }),
    );
    blob.catch(() => {}); // the table has shown the refusal
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    table.say("The position is copied, with ?? for each hidden card.", "plain");
  } catch {
    // Pages served over plain HTTP have no clipboard.
    const { text } = await answer;
    if (text === undefined) return;
    const area = html(
      "textarea",
      { readonly: true, rows: 14, "aria-label": "Position", "data-focus": true },
      text,
    );
    table.show("copy", { title: "Copy the position", body: [area] });
    area.select();
  }
}
