// The open story: its source, a game of it, and the answers to all that the page asks.

import { standardDirections, World } from "diorama";

import type {
  BoardView,
  Chart,
  Content,
  Details,
  Edit,
  Form,
  Id,
  Mark,
  Overview,
  Route,
  SightView,
  Story,
  Work,
} from "../model.js";
import { plural } from "../words.js";
import { Cartographer } from "./chart.js";
import { KINDS } from "./edits.js";
import { detailsOf } from "./entity-forms.js";
import { Game } from "./game.js";
import { Manuscript } from "./manuscript.js";
import { having, type Roster } from "./roster.js";
import { defOf, fileAt, needs, newStory, sort, sourceFile, stemOf } from "./stories.js";
import { storyForms } from "./story-forms.js";
import { textOf } from "./text.js";
import { boardOf, sightOf } from "./views.js";
import { textAt } from "./written.js";

/** What came of a command. */
export interface News {
  text: string;
  select?: Id | null | undefined;
}

export class Session {
  #opened: Story | null = null;
  /** Null while a save is open. */
  #manuscript: Manuscript | null = null;
  #game: Game | null = null;
  #playing = false;
  #notes: string[] = [];
  readonly #cartographer = new Cartographer();

  /** What opening these would put an end to. It throws if they cannot be opened together. */
  stakes(contents: Content[]): { story: boolean; source: boolean; game: boolean } {
    const story = sort(contents).story !== undefined;
    return {
      story,
      source: story && this.#manuscript?.unsaved === true,
      game: this.#game?.unsaved === true,
    };
  }

  /** Files that fail leave the open story as it is. */
  open(contents: Content[], draft?: Work): News {
    const { story, progress } = sort(contents);
    const opened = story ?? this.#manuscript?.story ?? this.#opened;
    if (!opened)
      throw new Error(`${progress?.name} holds only a game's progress: open its story first.`);
    const notes = story?.notes ?? [];
    const manuscript = story
      ? story.isSource
        ? new Manuscript(story, draft)
        : null
      : this.#manuscript;
    let game = null;
    if (progress || !manuscript) {
      const world = World.open({
        ...defOf(opened),
        log: (note) => notes.push(note),
        report: ({ repairs }) => notes.push(...repairs),
      });
      if (progress)
        world.restore({
          source: progress.bytes,
          report: (report) => notes.push(...report.notes.map(({ message }) => message)),
        });
      world.clearHistory();
      game = new Game(world, manuscript?.known.nodes ?? new Map());
    }
    if (story) this.#manuscript?.document.dispose();
    [this.#opened, this.#manuscript, this.#notes] = [opened, manuscript, [...new Set(notes)]];
    this.#start(game);
    const count = plural(this.#roster?.things.length ?? 0, "entity", "entities");
    const done = progress ? `Restored ${progress.name}.` : `Opened ${opened.main.name}: ${count}.`;
    return {
      text:
        this.#notes.length > 0
          ? `${done} See ${plural(this.#notes.length, "note")} under Check.`
          : done,
    };
  }

  newStory(title: string, furnished: boolean): Content {
    return newStory(title, furnished);
  }

  /** A source of the game's world as it stands, under a name of its own. */
  exported(): Content {
    const { world } = this.#theGame;
    return sourceFile(`${stemOf(this.#fileName)}-export`, textOf(world.exportMemory()));
  }

  edit(edit: Edit): News {
    const outcome = this.#source.edit(edit);
    if (!outcome) return { text: "That changed nothing." };
    this.#sourceChanged();
    return { text: `Done: ${outcome.label}.`, select: outcome.select };
  }

  travel(way: "undo" | "redo"): News {
    const label = (this.#playing ? this.#theGame : this.#source).travel(way);
    if (!this.#playing) this.#sourceChanged();
    return { text: `${way === "undo" ? "Undone" : "Redone"}: ${label}.` };
  }

  setPlaying(playing: boolean): News {
    if (playing && !this.#game) return this.restart(null);
    this.#playing = playing || !this.#manuscript;
    return { text: this.#playing ? "Playing. The source does not change." : "Editing." };
  }

  restart(route: Route | null): News {
    const source = this.#manuscript;
    const old = route?.edition === "opened";
    const story = (old ? source?.opened : source?.story) ?? this.#opened;
    if (!story) throw new Error("No story is open.");
    const nodes = (!old && source?.known.nodes) || new Map<string, number>();
    const game = new Game(World.open(defOf(story)), nodes, route).begin();
    game.outdated = old;
    this.#start(game);
    return this.setPlaying(true);
  }

  /** A walkthrough's move, or with none the next of the route. */
  play(move: string | null, agent: Id | null = null): News {
    this.setPlaying(true);
    const game = this.#theGame;
    return {
      text: `Played: ${move === null ? game.advance() : game.play(move, game.roster.entity(agent))}.`,
    };
  }

  /** The file to download: the game's while playing, and otherwise the source. */
  handOver(): Content {
    if (this.#playing) {
      const game = this.#theGame;
      game.unsaved = false;
      return { name: `${stemOf(this.#fileName)}.save`, bytes: game.world.saveMemory() };
    }
    const { main } = this.#source.story;
    this.#source.saved = main.bytes;
    return main;
  }

  editions(): { opened: Story; edited: Story } {
    return { opened: this.#source.opened, edited: this.#source.story };
  }

  /** Null if there is nothing to keep. */
  draft(typed: Edit[]): (Work & { opened: Story }) | null {
    const work = this.#manuscript?.draft(typed);
    return work ? { ...work, opened: this.#source.opened } : null;
  }

  overview(): Overview | null {
    if (!this.#opened) return null;
    const roster = this.#roster;
    const world = roster?.world;
    const steps = this.#manuscript?.steps;
    return {
      fileName: this.#fileName,
      title: world?.storyTitle || this.#fileName,
      hasSource: this.#manuscript !== null,
      unsaved: this.#manuscript?.unsaved === true,
      unsavedGame: this.#game?.unsaved === true,
      game: this.#playing ? this.#theGame.view() : null,
      canUndo: Boolean(this.#playing ? world?.undoDepth : steps?.undo.length),
      canRedo: Boolean(this.#playing ? world?.redoDepth : steps?.redo.length),
      things: roster?.things ?? [],
      player: roster?.idOf(world?.player ?? null) ?? null,
      hasLevels: world !== undefined && having(world, "grid", "grid").length > 0,
      kinds: [...Object.keys(KINDS), ...(world?.prototypes().slice(0, 500) ?? [])],
      directions: standardDirections(),
      marks: this.#marks(),
      notes: this.#notes,
      hash: world?.hash.toString(16).padStart(16, "0") ?? "",
    };
  }

  text(): string {
    return this.#manuscript ? textOf(this.#manuscript.document.saveMemory()) : "";
  }

  details(id: Id | null): Details | null {
    const source = this.#playing ? null : this.#source.document;
    return id && this.#roster ? detailsOf(this.#roster, id, source) : null;
  }

  storyForms(): Form[] | null {
    const roster = this.#manuscript?.known.roster;
    return roster ? storyForms(this.#source.document, roster) : null;
  }

  chart(): Chart | null {
    const outdated = this.#playing && this.#theGame.outdated;
    const document = outdated ? undefined : this.#manuscript?.document;
    const written = (part: string): string => (document?.world && textAt(document, 0, part)) ?? "";
    const prototypes = written("prototypes");
    const rules = ["rules", "verbs", "packs"].map(written);
    if (prototypes.includes('"rules"')) rules.push(prototypes);
    return this.#roster && this.#cartographer.chart(this.#roster, rules.join());
  }

  sight(actor: Id | null, selected: Id | null): SightView | null {
    return this.#roster && sightOf(this.#roster, actor, selected);
  }

  board(level: Id | null, selected: Id | null): BoardView | null {
    return this.#roster && boardOf(this.#roster, level, selected);
  }

  #marks(): Mark[] {
    const source = this.#manuscript;
    const roster = source ? source.known.roster : this.#roster;
    const findings = source ? source.document.findings() : this.#theGame.world.checkWorld();
    return findings.map(({ entity, ...finding }) => ({
      ...finding,
      ...(source &&
        finding.file &&
        !fileAt(source.opened, finding.file) && { message: needs(finding.file), fix: "", line: 0 }),
      about: entity && roster ? roster.named(entity) : null,
      inSource: source !== null && finding.line > 0 && finding.file === this.#fileName,
    }));
  }

  /** A game that the user has put moves into goes on, since it has a world of its own. */
  #sourceChanged(): void {
    if (this.#game?.unsaved) this.#game.outdated = true;
    else this.#start(null);
  }

  #start(game: Game | null): void {
    this.#game?.world.dispose();
    [this.#game, this.#playing] = [game, game !== null];
  }

  get #fileName(): string {
    return this.#opened?.main.name ?? "";
  }

  get #roster(): Roster | null {
    return this.#playing ? this.#theGame.roster : (this.#manuscript?.known.roster ?? null);
  }

  get #source(): Manuscript {
    if (!this.#manuscript) throw new Error("No source is open.");
    return this.#manuscript;
  }

  get #theGame(): Game {
    if (!this.#game) throw new Error("No game is being played.");
    return this.#game;
  }
}
