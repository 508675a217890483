// Practice: the drill on the table, and the gestures that it takes.

/** Without a drill's id, Python chooses the next one. */
export type PracticeGesture = { type: "practise"; drill?: string };
