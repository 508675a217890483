import { expect, test } from "vitest";
import type { Change, Layout, PackedNode, Point, Step } from "./protocol";
import { bestLayout, Scene, type TreeNode } from "./scene";

function layout(merit: number, size: Point, isSideways = false): Layout {
  const places = [0.5, 0, 1, 1].map((x, key): Layout["places"][0] =>
    isSideways ? [key, 0, x, 0, 0] : [key, x, 0, 0, 0],
  );
  return { until: 3, merit, size, isSideways, shapes: [], places };
}

/** The root has the children 1 and 2, and node 2 has the child 3. */
function search(): Scene {
  const node = (key: number, parent: number, ...changes: Change[]): PackedNode => {
    return [key, parent, [[`m${key}`, "move"]], ["last"], 0, "plain", changes, null, { varies: true }];
  };
  const scene = new Scene({
    ...{ title: "", summary: "", omission: "", legend: [], links: [], images: [] },
    ...{ columns: 3, lastStep: 3, asks: true, hasCode: false, isLayered: false, present: -1, rootDepth: 0 },
    nodes: [
      node(0, -1, [0, "frontier"], [1, "expanded"]),
      node(1, 0, [1, "frontier"], [2, "pruned"]),
      node(2, 0, [1, "frontier"], [2, "expanded"]),
      node(3, 2, [2, "frontier"], [3, "winning"]),
    ],
  });
  scene.layOut(layout(1, [2, 3]));
  return scene;
}

const shownMarks = (scene: Scene) => scene.nodes.filter((node) => node.isShown).map((node) => node.mark);

test("a step shows the nodes and marks of its time", () => {
  const scene = search();
  scene.show(1, []);
  expect(shownMarks(scene)).toEqual(["expanded", "frontier", "frontier"]);
  scene.show(99, []);
  expect(shownMarks(scene)).toEqual(["expanded", "pruned", "expanded", "winning"]);
});

test("labels that vary are those of the step, and none outside the steps that were told", () => {
  const scene = search();
  const step: Step = {
    sentence: "",
    counts: "",
    focus: 0,
    path: [],
    hasRollout: false,
    panel: null,
    predictPanel: null,
    code: null,
    question: null,
  };
  const changes: [number, string[]][] = [
    [0, ["α=-∞"]],
    [2, ["α=3"]],
  ];
  scene.tell({ first: 1, steps: [step, step], labels: [[0, changes]], sources: [] });
  const labels = [0, 1, 2, 3].map((at) => {
    scene.show(at, []);
    return scene.labels(scene.node(0) as TreeNode);
  });
  expect(labels).toEqual([[], ["α=-∞"], ["α=3"], []]);
});

test("a tree gives up a better layout only to stay legible", () => {
  const layouts = [layout(1, [1000, 300]), layout(0.7, [300, 400], true)];
  expect([1000, 600].map((width) => bestLayout(layouts, 0, [width, 300], 0.7))).toEqual([0, 1]);
});

test("an early step has a layout of its own only if the last one can't be read", () => {
  const stages = [{ ...layout(1, [300, 100]), until: 1 }, layout(1, [900, 100])];
  expect([900, 300, 100].map((width) => bestLayout(stages, 1, [width, 100], 0.7))).toEqual([1, 0, 0]);
  expect(bestLayout(stages, 2, [300, 100], 0.7)).toBe(1);
});

test("the arrow keys turn with a tree that lies on its side", () => {
  const scene = search();
  scene.layOut(layout(1, [3, 2], true));
  scene.show(3, []);
  const keys = (["left", "up", "right"] as const).map(
    (way) => scene.neighbour(scene.node(2) as TreeNode, way)?.key,
  );
  expect(keys).toEqual([0, 1, 3]);
});

test("a folded node stands in for those below it", () => {
  const scene = search();
  scene.show(3, [2]);
  expect(scene.standIn(scene.node(3) as TreeNode).key).toBe(2);
});

test("arrow keys reach only nodes in sight", () => {
  const scene = search();
  scene.show(1, []);
  const from = scene.node(2) as TreeNode;
  const keys = (["up", "left", "right", "down"] as const).map((way) => scene.neighbour(from, way)?.key);
  expect(keys).toEqual([0, 1, undefined, undefined]);
});
