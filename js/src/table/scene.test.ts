import { expect, test } from "vitest";
import type { MoveGesture, Scene } from "./protocol";
import { compare, predict } from "./scene";
import { clock, columnLabel, narrate } from "./words";

const scene = (columns: string, stock = 0, done = ""): Scene => ({
  columns: columns.split("|").map((column) => column.split(" ").filter(Boolean)),
  stock,
  done: [...done],
});
const move = (column: number, index: number, face: string, target: number): MoveGesture => ({
  type: "move",
  column,
  index,
  face,
  target,
});

test("predicted moves follow one another and leave the view alone", () => {
  const start = scene("back 5S 4S | 6S | 7H");
  expect(predict(start, [move(0, 1, "5S", 1), move(1, 0, "6S", 2)])).toEqual(scene("back | | 7H 6S 5S 4S"));
  expect(start).toEqual(scene("back 5S 4S | 6S | 7H"));
});

test("a predicted move whose card has gone is skipped", () => {
  expect(predict(scene("9H | 6S"), [move(0, 0, "5S", 1)])).toEqual(scene("9H | 6S"));
});

test("a moved card is traced to its old place, past an equal card that stayed", () => {
  const { origins, gone } = compare(scene("5S | back 5S | 6S"), scene("5S | KH | 6S 5S"));
  expect(origins[1]).toEqual([{ column: 1, index: 0 }]);
  expect(origins[2]?.[1]).toEqual({ column: 1, index: 1 });
  expect(gone).toEqual([]);
});

test("a deal comes from the stock and its undo returns there", () => {
  const [before, after] = [scene("5S | 6S", 1), scene("5S 6S | 6S 5S")];
  expect(compare(before, after).origins.map((column) => column[1])).toEqual(["stock", "stock"]);
  expect(compare(after, before)).toMatchObject({ gone: [{ column: 0 }, { column: 1 }], goneTo: "stock" });
});

test("a finished set goes to the foundations and its undo comes from there", () => {
  const [before, after] = [scene("3S 2S | AS"), scene(" | ", 0, "S")];
  expect(compare(before, after).gone).toHaveLength(3);
  expect(compare(before, after).goneTo).toBe("done");
  expect(compare(after, before).origins).toEqual([["done", "done"], ["done"]]);
});

test("changes are told in words", () => {
  expect(narrate(scene("back TS 9S | JH"), scene("QD | JH TS 9S"))).toBe(
    "Moved 10 of spades to b. Turned up queen of diamonds in a.",
  );
  expect(narrate(scene("5S | 6S", 2), scene("5S AH | 6S 2C", 1))).toBe(
    "Dealt ace of hearts to a, 2 of clubs to b. 1 deal left.",
  );
  expect(narrate(scene("3S 2S | AS"), scene(" | ", 0, "S"))).toBe("Finished a set of spades.");
  expect(columnLabel(["back", "back", "KS"], 2)).toBe("Column c: 2 face down, king of spades");
  expect([0, 59.9, 61, 3725].map(clock)).toEqual(["0:00", "0:59", "1:01", "1:02:05"]);
});
