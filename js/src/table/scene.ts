// Bookkeeping on what is drawn: no rule of the game is needed to carry cards or to compare scenes.
import { BACK, type Face, type Grip, type MoveGesture, type Place, type Scene, UNKNOWN } from "./protocol";

/** The scene after moves that Python has yet to confirm. A move whose card has gone is skipped. */
export function predict(scene: Scene, moves: MoveGesture[]): Scene {
  const columns = scene.columns.map((column) => [...column]);
  for (const { column, index, face, target } of moves) {
    const source = columns[column];
    if (index === null || target === null || source?.[index] !== face) continue;
    columns[target]?.push(...source.splice(index));
  }
  return { columns, stock: scene.stock, done: scene.done };
}

export const gripAt = (grips: Grip[], place: Place) =>
  grips.find(({ column, index }) => column === place.column && index === place.index);

export const unknownColumns = ({ columns }: Scene) =>
  columns.flatMap((faces, column) => (faces.at(-1) === UNKNOWN ? [column] : []));

export type Pile = "stock" | "done";

export interface Changes {
  /** Where each card of the new scene was. */
  origins: (Place | Pile)[][];
  /** Cards of the old scene that have left the columns, and the pile they went to. */
  gone: Place[];
  goneTo: Pile;
}

const isBlank = (face: Face) => face === BACK || face === UNKNOWN;

function sharedDepth(before: Face[], after: Face[]): number {
  const depth = after.findIndex((face, index) => {
    const old = before[index];
    return old === undefined || !(old === face || isBlank(old) || isBlank(face));
  });
  return depth < 0 ? after.length : depth;
}

/** Works out which card went where. Cards carry no ids, since an id could betray a hidden card. */
export function compare(before: Scene, after: Scene): Changes {
  const depths = before.columns.map((faces, column) => sharedDepth(faces, after.columns[column] ?? []));
  const loose = before.columns.flatMap((faces, column) =>
    faces.map((face, index) => ({ face, column, index })).slice(depths[column]),
  );
  const supply = after.done.length < before.done.length ? "done" : "stock";
  const origins = after.columns.map((faces, column) =>
    faces.map((face, index): Place | Pile => {
      if (index < (depths[column] ?? 0)) return { column, index };
      const found = loose.findIndex((card) => card.face === face);
      const [card] = found < 0 ? [] : loose.splice(found, 1);
      return card ? { column: card.column, index: card.index } : supply;
    }),
  );
  return {
    origins,
    gone: loose.map(({ column, index }) => ({ column, index })),
    goneTo: after.done.length > before.done.length ? "done" : "stock",
  };
}
