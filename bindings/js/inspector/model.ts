// What passes between the page and its workers. The library runs only in those, so that the page
// answers while a large story is read, laid out or searched.

import type { Finding, GridOutcome, MapLink, Moves } from "diorama";

/** An entity. One that is written in the source keeps its `Id` through edits and into play. */
export type Id = string;

export interface Content {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A story's file, and the pack files that it may name. */
export interface Story {
  main: Content;
  packs: Content[];
}

/** A change of a file: the bytes between its first `head` and its last `tail` become `middle`. */
export interface Step {
  label: string;
  head: number;
  tail: number;
  middle: Uint8Array;
}

/** What has been made of a source since it was opened. */
export interface Work {
  bytes: Uint8Array<ArrayBuffer>;
  /** Each undoes an edit. The latest is last. */
  history: Step[];
  downloaded: boolean;
}

export interface Named {
  id: Id;
  name: string;
}

export interface Thing extends Named {
  /** What picks it and no other: its name, with more if it has namesakes. */
  label: string;
  key: string;
  type: string;
  aliases: string[];
  holder: Id | null;
}

export type Mark = Omit<Finding, "entity" | "node"> & { about: Named | null; inSource: boolean };

/** Where a control's text goes, and how it is read. */
export interface Target {
  /** Null is the top of the source. */
  on: Id | null;
  path: string;
  as: "text" | "json" | "entity" | "key" | "location" | "member" | "definition" | "trait" | "erase";
  /** For the undo history. */
  label: string;
  /** The JSON of a new `member`, or what is written for an `entity` that is left empty. */
  blank?: string;
  /** It may leave an error, as a rule that is half written does. */
  lenient?: boolean;
}

export interface Passage {
  from: Id;
  direction: string;
  /** A room and a door are made if nothing has these names. */
  to: string;
  door: string;
  back: string;
  oneWay: boolean;
}

export type Edit =
  | { op: "write"; target: Target; text: string }
  | { op: "add"; name: string; kind: string; holder: Id | null }
  | { op: "remove"; id: Id }
  | ({ op: "connect" } & Passage)
  | { op: "disconnect"; from: Id; direction: string }
  | { op: "keys" }
  /** `base` is the text that was typed into, which other edits may have left behind. */
  | { op: "replace"; base: string; text: string };

export interface Option {
  label: string;
  target: Target;
  text: string;
}

export type Control =
  | { kind: "bool"; value: boolean }
  | { kind: "choice"; value: string; among: string[] }
  | { kind: "text"; value: string; multiline?: boolean; hints?: string[] | undefined }
  | { kind: "entity"; value: string; to: Named | null; hints?: string[] | undefined }
  | { kind: "group"; parts: Form[]; options?: Option[]; folded?: boolean };

/** A row of a form, or a group of rows. */
export interface Form {
  caption: string;
  help?: string | undefined;
  target: Target;
  control: Control;
  removable?: boolean;
  renamable?: boolean;
  /** It is blank, and what is entered becomes a new item. */
  adds?: boolean;
}

export interface Details extends Named {
  caption: string;
  /** Zero if it is not written in the source. */
  line: number;
  editable: boolean;
  forms: Form[];
  traits: Option[];
}

export interface Route extends Moves {
  title: string;
  /** The edition that these moves are of. */
  edition: "opened" | "edited";
}

export interface Entry {
  words: string;
  said: string[];
  rules: string[];
  refusal: string;
}

export interface GameView {
  log: Entry[];
  place: string;
  description: string;
  /** The source has been edited since it began. */
  outdated: boolean;
  actions: { move: string; words: string }[];
  ending: { won: boolean; name: string } | null;
  score: string;
  route: { title: string; at: number; length: number; next: string } | null;
}

export interface Overview {
  fileName: string;
  title: string;
  /** False for a save, which can only be played. */
  hasSource: boolean;
  unsaved: boolean;
  /** A game has moves that were not downloaded. It may be waiting while the source is edited. */
  unsavedGame: boolean;
  /** Null while editing. */
  game: GameView | null;
  canUndo: boolean;
  canRedo: boolean;
  things: Thing[];
  player: Id | null;
  hasLevels: boolean;
  kinds: string[];
  directions: string[];
  marks: Mark[];
  notes: string[];
  hash: string;
}

export interface ChartRoom extends Named {
  column: number;
  row: number;
  dark: boolean;
  region: Named | null;
}

export type ChartLink = Omit<MapLink, "door" | "stray"> & {
  door: Named | null;
  stray: Named | null;
};

export interface Chart {
  columns: number;
  rows: number;
  box: [width: number, height: number];
  rooms: ChartRoom[];
  links: ChartLink[];
}

export interface SightView {
  actors: Named[];
  actor: Named;
  place: Named | null;
  lit: boolean;
  things: (Named & { depth: number; marks: string[] })[];
  selected: { name: string; seen: string; reached: string } | null;
}

export interface BoardView {
  levels: Named[];
  level: Named;
  svg: string;
  message: string;
  width: number;
  height: number;
  turn: number;
  score: number;
  outcome: GridOutcome;
  agent: Id | null;
  carried: Named[];
  /** What is on top in each cell, by "x,y". */
  cells: Record<string, Id>;
}
