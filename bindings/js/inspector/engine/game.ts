// A game in progress. It has a world of its own, so it cannot change the source.

import { type Action, type Entity, gridParseAction, type Turn, type World } from "diorama";

import type { Entry, GameView, Route } from "../model.js";
import { having, type Nodes, Roster } from "./roster.js";
import { why } from "./views.js";

const PREPOSITIONS: Record<string, [verb: string, preposition: string]> = {
  put_in: ["put", "in"],
  put_on: ["put", "on"],
  give: ["give", "to"],
};

function inWords({ verb, thing, other, word }: Action): string {
  const [lead, preposition] = (Object.hasOwn(PREPOSITIONS, verb) && PREPOSITIONS[verb]) || [
    verb === "go" && thing ? "push" : verb.replaceAll("_", " "),
    "with",
  ];
  return [lead, thing?.name, other && `${preposition} ${other.name}`, word]
    .filter(Boolean)
    .join(" ");
}

function entryOf(words: string, turn: Turn): Entry {
  const { events, allowed } = turn;
  return {
    words,
    said: events.filter(({ kind }) => kind === "say").map(({ text }) => text),
    rules: events.filter(({ kind }) => kind === "rule").map(({ rule }) => rule),
    refusal: [
      allowed ? turn.failed?.replaceAll("_", " ") : why(turn),
      ...turn.failures.map(({ message }) => message),
    ]
      .filter(Boolean)
      .join("; "),
  };
}

/** A walkthrough's marks, such as "!storm", as `playTurn` takes them. */
const luckOf = (marks: string): string | null =>
  marks
    ? marks
        .split(/(?:^|\s)!/)
        .map((name) => name.trim())
        .filter(Boolean)
        .join("\n")
    : null;

export class Game {
  /** Moves have been made since it began, or was downloaded. */
  unsaved = false;
  /** It is not of the source as that is now. */
  outdated = false;
  readonly #opening: Entry[] = [];
  readonly #log: Entry[] = [];
  #undone: Entry[] = [];
  /** How many moves of the log were not the route's. */
  #strayedAt = Infinity;
  #roster: Roster | undefined;

  constructor(
    readonly world: World,
    readonly nodes: Nodes,
    readonly route: Route | null = null,
  ) {}

  /** Runs the rules for the start. A route that decides their chances does so in its first move. */
  begin(): this {
    if (this.#hasTurns && this.route?.moves[0] !== "start")
      this.#opening.push(entryOf("", this.world.beginStory()));
    return this;
  }

  get roster(): Roster {
    return (this.#roster ??= new Roster(this.world, this.nodes));
  }

  get #hasTurns(): boolean {
    return this.world.packs().includes("fiction") && this.world.player !== null;
  }

  /** `move` is as a walkthrough writes it. `agent` takes a step on a board. */
  play(move: string, agent: Entity | null = null): string {
    const words = this.#turn(move, "", agent);
    this.#strayedAt = Math.min(this.#strayedAt, this.#log.length - 1);
    this.unsaved = true;
    return words;
  }

  /** Plays the route's next move. */
  advance(): string {
    const at = this.#log.length;
    const move = at <= this.#strayedAt ? this.route?.moves[at] : undefined;
    if (move === undefined) throw new Error("There is no next move.");
    this.#strayedAt = Infinity;
    return this.#turn(move, this.route?.luck[at] ?? "", null);
  }

  travel(way: "undo" | "redo"): string {
    this.world[way]();
    const [from, to] = way === "undo" ? [this.#log, this.#undone] : [this.#undone, this.#log];
    to.push(...from.splice(-1));
    this.#roster = undefined;
    return to.at(-1)?.words ?? "";
  }

  #turn(move: string, marks: string, agent: Entity | null): string {
    const { world } = this;
    const make = (on: World): Entry => {
      if (move === "start") return entryOf(move, on.beginStory(luckOf(marks)));
      if (move === "wait" && !agent && this.#hasTurns)
        return entryOf(move, on.playTurn(null, luckOf(marks)));
      const [action] = move.includes("(") ? on.parseActions(move) : [];
      if (action) return entryOf(inWords(action), on.playTurn(action, luckOf(marks)));
      const agents = having(on, "grid", "agent");
      const stepper = agents.find((each) => each.is(agent ?? on.player)) ?? agents[0] ?? null;
      on.gridStep(stepper, gridParseAction(move));
      return { words: move.replace("_", " "), said: [], rules: [], refusal: "" };
    };
    // Tried on a fork first: a checkpoint for a move that fails would cost what could be redone.
    using trial = world.fork();
    make(trial);
    world.checkpoint();
    const entry = make(world);
    this.#log.push(entry);
    this.#undone = [];
    this.#roster = undefined;
    return entry.words;
  }

  view(): GameView {
    const { world, route } = this;
    const room = this.#hasTurns ? world.roomOf(world.player) : null;
    const lit = room !== null && world.isLit(world.player);
    const ending = world.variable("fiction:ending") as GameView["ending"];
    const actions = (this.#hasTurns ? world.possibleActions(world.player) : []).map((action) => ({
      move: world.formatAction(action),
      words: inWords(action),
    }));
    if (this.#hasTurns && !ending) actions.push({ move: "wait", words: "wait" });
    const at = this.#log.length;
    return {
      log: [...this.#opening, ...this.#log],
      place: room ? (lit ? room.name : "Darkness") : "",
      description:
        lit && room.has("core:identity")
          ? world.getString(room, "core:identity", "description")
          : "",
      outdated: this.outdated && route?.edition !== "opened",
      actions,
      ending,
      score:
        this.#hasTurns && (world.score || world.maxScore)
          ? `Score ${world.score}${world.maxScore ? ` of ${world.maxScore}` : ""}`
          : "",
      route:
        route && at <= this.#strayedAt
          ? { title: route.title, at, length: route.moves.length, next: route.words[at] ?? "" }
          : null,
    };
  }
}
