// One-off animations. Each only decorates a state that is already drawn, so none holds up a gesture.

import { div, wantsMotion } from "../dom";
import { cardArt } from "./art";
import type { Metrics } from "./layout";
import type { Face } from "./protocol";

export interface Point {
  x: number;
  y: number;
}

export const FLIGHT_MS = 240;
const EASING = "cubic-bezier(.25, .7, .25, 1)";

export const at = ({ x, y }: Point, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Flies a card from `from` to where its style now puts it, above the cards at rest. */
export function fly(card: HTMLElement, from: string, delay: number, order: number): Animation {
  const duration = FLIGHT_MS + (delay > 0 ? 80 : 0);
  const timing = { duration, delay, easing: EASING, fill: "backwards", id: "flight" } as const;
  // Two animations, since one that touches z-index can't be handed to the compositor.
  card.animate({ zIndex: [1000 + order, 1000 + order] }, timing);
  return card.animate({ transform: [from, card.style.transform] }, timing);
}

/** Shifts a card within its column. */
export function slide(card: HTMLElement, from: string): void {
  card.animate(
    { transform: [from, card.style.transform] },
    { duration: FLIGHT_MS, easing: EASING, id: "flight" },
  );
}

/** Turns a card over, showing `oldFace` for the first half of the turn. */
export function flip(body: HTMLElement, oldFace: Face, delay: number): void {
  const cover = div("sw-cover", cardArt(oldFace));
  body.append(cover);
  const timing = { duration: 260, delay, fill: "backwards" } as const;
  body.animate({ scale: ["1 1", "0 1.06", "1 1"] }, timing);
  const turn = cover.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, timing);
  turn.onfinish = () => cover.remove();
}

export function shake(element: Element): void {
  if (!wantsMotion()) return;
  element.animate({ translate: ["0", "-7px", "6px", "-4px", "2px", "0"] }, { duration: 340, id: "shake" });
}

/** The finished sets leap from the foundations into a wheel, turn once and scatter. */
export function celebrate(layer: HTMLElement, metrics: Metrics, from: Point, faces: Face[]): void {
  if (!wantsMotion()) return;
  const { width, height, cardWidth, cardHeight } = metrics;
  const radius = Math.min(width, height) / 2 - cardHeight * 0.45;
  const centre = { x: (width - cardWidth) / 2, y: (height - cardHeight) / 2 };
  const stretch = Math.min(1.7, Math.max(1, width / height));
  const onWheel = (turns: number, reach: number) => {
    const angle = turns * 2 * Math.PI;
    const x = centre.x + Math.sin(angle) * radius * reach * stretch;
    return `${at({ x, y: centre.y - Math.cos(angle) * radius * reach }, 0.8)} rotate(${turns}turn)`;
  };
  faces.forEach((face, order) => {
    const card = div("sw-confetti", cardArt(face));
    const lap = Array.from({ length: 49 }, (_, step) => onWheel(0.1 + step / 32, 1));
    const path = [`${at(from, 0.5)} rotate(0turn)`, ...lap, onWheel(1.7, 3)];
    const frames = path.map((transform, step) => ({
      transform,
      opacity: step === path.length - 1 ? 0 : 1,
      offset: step === 0 ? 0 : step === path.length - 1 ? 1 : 0.06 + (0.82 * (step - 1)) / 48,
    }));
    layer.append(card);
    const delay = 700 + (order * 2730) / faces.length;
    card.animate(frames, { duration: 5000, delay }).onfinish = () => card.remove();
  });
}
