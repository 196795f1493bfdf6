// The forms of the commonest reports. Their members are named as the C API's manual has them.

import type { Entity } from "./entity.js";
import type { Value, ValueMap } from "./types.js";

export type Format = "source" | "save" | "progress" | "sharpee" | "sharpee-engine";

export interface FileInfo {
  format: Format;
  version: number;
  story: { id: string; title: string; edition: string; metadata: Value };
}

export interface OpenReport {
  format: Format;
  new_ids: { old: string; new: string }[];
  /** A sentence for each thing that a legacy save got wrong. */
  repairs: string[];
}

export interface RestoreReport {
  /** The one that the game was saved from. */
  edition: string;
  new_ids: { old: string; new: string }[];
  notes: ({ kind: string; message: string } & ValueMap)[];
  /** The entities that play touched, and that are matched by a guess or not at all. */
  unsure: ({ kind: "guessed" | "missing"; name: string; why: string } & ValueMap)[];
}

export interface ImportReport {
  rooms: number;
  exits: number;
  objects: number;
  /** What could not be used. */
  notes: ({ kind: string; message: string } & ValueMap)[];
}

export interface Finding {
  severity: "error" | "warning";
  code: string;
  file: string;
  /** Zero where there is no place. */
  line: number;
  column: number;
  name: string;
  message: string;
  fix: string;
  entity?: Entity | null;
  node?: number;
}

export interface Change {
  kind: string;
  entity?: Entity;
  id?: string;
  trait?: string;
  path?: string;
  from?: Value;
  to?: Value;
  sibling?: Entity;
}

export interface FieldInfo {
  name: string;
  type: string;
  help: string;
  default: Value;
  min: number | null;
  max: number | null;
  required: boolean;
  unless: string;
  /** Of an enum. */
  values: string[];
  key_synonyms: Record<string, string>;
  reset_on_move: boolean;
  unhashed: boolean;
  additive: boolean;
  /** Of a list or a map. */
  of?: FieldInfo;
  /** Of a record. */
  fields?: FieldInfo[];
}

export interface TraitInfo {
  name: string;
  full_name: string;
  pack: string;
  help: string;
  open: boolean;
  requires: string[];
  excludes: string[];
  single_instance: boolean;
  protocols: string[];
  index: { fields: string[]; within_parent: boolean } | null;
  fields: FieldInfo[];
}

export interface TurnEvent {
  kind: "rule" | "say" | "chance";
  stage: "at_start" | "before" | "instead" | "after" | "each_turn" | "timer";
  rule: string;
  text: string;
  entities: Entity[];
}

export interface Turn {
  allowed: boolean;
  reason: string | null;
  subject: Entity | null;
  other: Entity | null;
  /** The code of a `fail`: the action was allowed, but did not succeed. */
  failed: string | null;
  took_time: boolean;
  events: TurnEvent[];
  ending: { won: boolean; name: string } | null;
  /** Timers and systems that failed, and were taken back. */
  failures: ({ name: string; message: string } & ValueMap)[];
}

export interface VerbInfo {
  name: string;
  built_in: boolean;
  thing: "none" | "seen" | "reached" | "held" | "anywhere";
  other: VerbInfo["thing"];
  topic: boolean;
  words: string[];
  time: "if_allowed" | "always" | "never";
  phrases: string[];
}

export interface RuleInfo {
  name: string;
  pack: string;
  prototype: string;
  when: (TurnEvent["stage"] | "verb")[];
  verbs: string[];
  timer: string | null;
  reads: ({ what: string } & ValueMap)[];
  writes: ({ what: string } & ValueMap)[];
}

export interface RulesInfo {
  verbs: VerbInfo[];
  rules: RuleInfo[];
}

/** Moves from the start, with one item for each in all three lists. */
export interface Moves {
  /** As a walkthrough writes them. */
  moves: string[];
  words: string[];
  /** How each one's chances fall, as a walkthrough's marks. */
  luck: string[];
}

export type SearchStop =
  | "states"
  | "memory"
  | "time"
  | "cancelled"
  | "host_rules"
  | "first_win"
  | "too_large"
  | "unlisted";

export interface DeadEnd extends Moves {
  /** The player can walk on, in a game that is lost. */
  silent: boolean;
  ending: string | null;
  reason: string;
  losing_move: string | null;
}

export interface Exploration extends Omit<Moves, "moves"> {
  /** Null if it is not known. */
  winnable: boolean | null;
  complete: boolean;
  solution: string[];
  shortest: boolean;
  needs_luck: boolean;
  dead_ends: DeadEnd[];
  exhaustive: boolean;
  furthest: string[];
  never_reached: string[];
  stopped: SearchStop | null;
  left_out: string[];
  states: number;
  transitions: number;
}

export interface Stranding extends Moves {
  cause: string;
  notes: string[];
}

/** The numbers count the old edition's states. */
export interface PatchReport {
  winnable: number;
  stranded: number;
  already_lost: number;
  unknown: number;
  /** How many of the unknown are proven lost in the new edition. */
  maybe_stranded: number;
  /** The new edition is lost from its start, and the old one is not. */
  unwinnable: boolean;
  noted: number;
  strandings: Stranding[];
  unsure: RestoreReport["unsure"];
  stopped: SearchStop | null;
}

export interface MapPlace {
  entity: Entity;
  name: string;
  key: string;
}

export interface MapRoom extends MapPlace {
  column: number;
  row: number;
  dark: boolean;
  start: boolean;
  region: MapPlace | null;
}

export interface MapEnd {
  /** A position in `rooms`. */
  room: number;
  /** Empty at the far end of a one-way exit. */
  direction: string;
  blocked: boolean;
}

export interface MapLink {
  from: MapEnd;
  to: MapEnd | null;
  beyond: string;
  /** What the exit leads to, if that is not a room. */
  stray: MapPlace | null;
  door: MapPlace | null;
  locked: boolean;
  /** The rule that makes this way, if it is not there from the start. */
  rule?: string;
  path: [x: number, y: number][];
}

export interface MapLayout {
  columns: number;
  rows: number;
  box: [width: number, height: number];
  rooms: MapRoom[];
  links: MapLink[];
}

export interface Sprite {
  thing: Entity;
  cell: [x: number, y: number];
  layer: "background" | "middle" | "main" | "icon";
  name: string;
  variant: string;
  x: number;
  y: number;
  side: number;
  group: string;
  hue: number | null;
  triangles: number;
  heading: [x: number, y: number];
}
