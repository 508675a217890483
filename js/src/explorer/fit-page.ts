// Gives the explorer its height, and arranges its parts to suit its width.
import type { AnyModel } from "@anywidget/types";
import { Fit } from "../fit";
import type { Point, Traits } from "./protocol";

const [LOWEST, TALL, HIGHEST, BARS, STRIP] = [460, 620, 720, 160, 150];
const [PHONE, CODE_BESIDE, NARROW, SHALLOW] = [460, 600, 720, 320];
/** Two such maps are better off with the whole width and half the height. */
const [WIDE_MAP, WIDE_ASPECT] = [520, 2.2];
/** One map stands above its tree if it is this much flatter than their room. */
const FLATTER = 1.1;

/** Be as tall as the trees would like, but no taller than the notebook can show. Returns how to stop. */
export function fitPage(element: HTMLElement, model: AnyModel<Traits>): () => void {
  const scenes = model.get("_scenes");
  const [isPair, hasCode] = [scenes.length > 1, scenes.some((scene) => scene.hasCode)];
  const tallest = Math.max(...model.get("_layouts").flatMap((each) => each.map(({ size }) => size[1])));
  // In predict mode, the layouts don't tell how tall a tree will grow.
  const isTall = hasCode || isPair || model.get("predict") || model.get("_maps").some(Boolean);
  const wanted = Math.min(Math.max(tallest + BARS, isTall ? TALL : LOWEST), HIGHEST);
  const isWide = ([width, height]: Point) => width > WIDE_MAP && width > WIDE_ASPECT * height;
  const hasWideMaps = model.get("_maps").every((map) => map && isWide(map.size));
  const [mapWidth, mapHeight] = model.get("_maps")[0]?.size ?? [0, 1];
  const fit = new Fit(element);
  // Code below two trees leaves no height for a strip that has cards or a frontier.
  const fillsSide = scenes.some((scene) => scene.columns > 0 || !scene.hasCode);
  const codeTakesSide = hasCode && !(isPair && fillsSide);
  const refit = () => {
    fit.update(Math.min(wanted + (element.offsetWidth < NARROW ? STRIP : 0), HIGHEST));
    // Two trees need the width more than the height, unless they are deep and the window is low.
    const { offsetWidth, offsetHeight } = element;
    const isShallow = tallest < SHALLOW || offsetWidth < 1.5 * offsetHeight;
    const wantsWidth = isPair && (model.get("show") === "map" ? !hasWideMaps : isShallow);
    const isNarrow = offsetWidth < (wantsWidth && !hasCode ? 2 : 1) * NARROW || codeTakesSide;
    element.dataset.layout = offsetWidth < PHONE ? "stack" : isNarrow ? "strip" : "side";
    const room = element.querySelector(".spider-explorer-pictures");
    const isFlat = room !== null && mapWidth / mapHeight > (FLATTER * room.clientWidth) / room.clientHeight;
    element.dataset.wideMaps = String(isPair ? hasWideMaps : isFlat);
    if (hasCode) element.dataset.listing = !isPair && offsetWidth >= CODE_BESIDE ? "beside" : "below";
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(refit));
  observer.observe(element);
  // The notebook changes its height without changing the explorer's, and says nothing.
  const ticker = setInterval(refit, 250);
  return () => {
    observer.disconnect();
    clearInterval(ticker);
  };
}
