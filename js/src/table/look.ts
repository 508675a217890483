// Light or dark, and two or four colours: matters for the page alone.

const FOUR_COLOURS = "spider-widget:four-colours";

/** Hosts mark their themes in different ways, but all of them change the colour of text. */
export function followTheme(root: HTMLElement, host: HTMLElement): void {
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(host)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  const theme = red + green + blue > 3 * 128 ? "dark" : "light";
  if (root.dataset.theme !== theme) root.dataset.theme = theme;
}

export function restoreColours(root: HTMLElement): void {
  try {
    root.classList.toggle("sw-four-colours", localStorage.getItem(FOUR_COLOURS) === "true");
  } catch {
    // A sandboxed output has no storage.
  }
}

export function chooseColours(root: HTMLElement, four: boolean): void {
  root.classList.toggle("sw-four-colours", four);
  try {
    localStorage.setItem(FOUR_COLOURS, String(four));
  } catch {
    // The choice then lasts as long as the table.
  }
}
