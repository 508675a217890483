import { expect, test } from "vitest";
import type { Change, PackedNode } from "./protocol";
import { Scene, type TreeNode } from "./scene";

/** The root has the children 1 and 2, and node 2 has the child 3. */
function search(): Scene {
  const node = (key: number, parent: number, ...changes: Change[]): PackedNode => {
    return [key, parent, `m${key}`, [], 0, "plain", changes, {}];
  };
  const scene = new Scene({
    ...{ title: "", summary: "", omission: "", labelName: "", linkName: "", links: [] },
    ...{ columns: 3, lastStep: 3, present: -1, rootDepth: 0, slot: 40, row: 80, above: 28 },
    nodes: [
      node(0, -1, [0, "frontier"], [1, "expanded"]),
      node(1, 0, [1, "frontier"], [2, "pruned"]),
      node(2, 0, [1, "frontier"], [2, "expanded"]),
      node(3, 2, [2, "frontier"], [3, "winning"]),
    ],
  });
  scene.setPlaces([0.5, 0, 1, 1].map((across) => [across, 1]));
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

test("each step is about the node that it expands", () => {
  const scene = search();
  const keys = [0, 1, 2, 3].map((step) => {
    scene.show(step, []);
    return scene.current?.key;
  });
  expect(keys).toEqual([0, 0, 2, 3]);
});

test("a folded node stands in for those below it, which still count", () => {
  const scene = search();
  scene.show(3, [2]);
  expect(scene.standIn(scene.node(3) as TreeNode).key).toBe(2);
  expect(scene.counts.get("winning")).toBe(1);
});

test("arrow keys reach only nodes in sight", () => {
  const scene = search();
  scene.show(1, []);
  const from = scene.node(2) as TreeNode;
  const keys = (["up", "left", "right", "down"] as const).map((way) => scene.neighbour(from, way)?.key);
  expect(keys).toEqual([0, 1, undefined, undefined]);
});
