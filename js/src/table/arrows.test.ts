import { expect, test } from "vitest";
import { LABEL, type NamedMove, namedWays } from "./arrows";
import { columnLeft, measure, plainIndex, stack } from "./layout";

test.each([
  [604, 476, 0.01],
  [1200, 800, 0.01],
  [360, 420, 0.05], // a phone has less room, and leaves more labels out
])(
  "at %ix%i, no label covers the index of a card that either move takes or lands on",
  (width, height, mayLack) => {
    const metrics = measure(width, height, 10);
    let seed = 1;
    const below = (limit: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    let unnamed = 0;
    for (let round = 0; round < 2000; round++) {
      const lengths = Array.from({ length: 10 }, () => 1 + below(22));
      const stacks = lengths.map((length) => stack(Array(length).fill("5S"), metrics));
      const [played, better] = [0, 1].map(() => {
        const column = below(4);
        const target = (column + 1 + below(4)) % 5;
        return { column, index: below(lengths[column] ?? 0), target, landing: lengths[target] ?? 0 };
      });
      if (!played || !better) throw new Error("two moves were made");
      const indexes = [played, better]
        .flatMap(({ column, index, target, landing }) => [
          [column, index] as const,
          [target, landing - 1] as const,
        ])
        .map(([column, index]) => {
          const { tops = [], strip = 0 } = stacks[column] ?? {};
          const tall = Math.max(plainIndex(metrics, strip, false), metrics.cardWidth * 0.27);
          return { left: columnLeft(metrics, column), top: tops[index] ?? 0, tall };
        });
      const moves: NamedMove[] = [
        ["played", played],
        ["better", better],
      ];
      for (const { label } of namedWays(moves, metrics, stacks)) {
        if (!label) unnamed++;
        const covered = indexes.filter(
          ({ left, top, tall }) =>
            label &&
            Math.abs(label.x - left - metrics.cardWidth / 2) < (LABEL.width + metrics.cardWidth) / 2 &&
            Math.abs(label.y - top - tall / 2) < (LABEL.height + tall) / 2,
        );
        expect(covered).toEqual([]);
      }
    }
    expect(unnamed / 4000).toBeLessThan(mayLack);
  },
);
