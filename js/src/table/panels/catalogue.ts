import { drills } from "./drills";
import { games } from "./games";
import { help } from "./help";
import { menu } from "./menu";
import { moves } from "./moves";
import { stuck, won } from "./outcome";
import { review } from "./review";
import { statistics } from "./statistics";

export const PANELS = { menu, help, moves, review, won, stuck, games, statistics, drills };
