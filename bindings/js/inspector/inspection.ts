// What the page knows: the open world, the selected entity and the latest news.

import { check, type Entity, type Finding, World, type WorldDef } from "diorama";

import { MapCache } from "./map-cache.js";
import { type Content, download, read, sort } from "./files.js";

export type View = "Map" | "Board" | "Sight" | "Check";

/** What was wrong with a file, whether or not it opened. */
export interface FileReport {
  name: string;
  findings: Finding[];
  notes: string[];
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export class Inspection {
  world: World | null = null;
  mapCache: MapCache | null = null;
  fileName = "";
  view: View = "Map";
  news = { text: "", failed: false };
  report: FileReport | null = null;
  /** Counts the worlds that have been opened. */
  opening = 0;
  /** Counts the changes, for whatever is computed from the world. */
  revision = 0;
  onChange = (): void => undefined;

  #selected: Entity | null = null;
  /** The world as it was last opened or downloaded. */
  #saved: World | null = null;

  get selected(): Entity | null {
    return this.#selected?.exists ? this.#selected : null;
  }

  get unsaved(): boolean {
    return this.world !== null && this.#saved !== null && this.#saved.diff(this.world).length > 0;
  }

  select(entity: Entity | null): void {
    this.#selected = entity;
    this.onChange();
  }

  show(view: View): void {
    this.view = view;
    this.onChange();
  }

  async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    try {
      this.open(await Promise.all(files.map(read)));
    } catch (error) {
      this.#say(`That could not be read: ${messageOf(error)}`, true);
    }
  }

  /** A file that fails leaves the open world as it is. */
  open(contents: Content[]): void {
    this.#attempt(() => {
      const { story, progress } = sort(contents);
      if (story && this.unsaved && !confirm("Discard the changes that you have not downloaded?"))
        return "Nothing was opened.";
      const opened = story ? this.#openStory(story.name, story.def, story.notes) : "";
      return progress ? this.#restore(progress) : opened;
    });
  }

  /** Makes a change as one step of undo, and gives the library's objection if there is one. */
  edit(label: string, change: (world: World) => void): string | undefined {
    return this.#attempt(() => {
      const world = this.#openWorld();
      // Tried on a fork first: a checkpoint for nothing would cost the user what they could redo.
      using trial = world.fork();
      change(trial);
      if (world.diff(trial).length === 0) return "That changed nothing.";
      world.checkpointLabeled(label);
      change(world);
      this.revision += 1;
      return `Done: ${label}.`;
    });
  }

  travel(way: "undo" | "redo"): void {
    this.#attempt(() => {
      const world = this.#openWorld();
      const label = world[`${way}Label`](0);
      world[way]();
      this.revision += 1;
      return `${way === "undo" ? "Undone" : "Redone"}: ${label || "restoring a game"}.`;
    });
  }

  download(form: "save" | "source"): void {
    this.#attempt(() => {
      const world = this.#openWorld();
      const stem = this.fileName.replace(/(\.(world|save|json|trizbort))+$/i, "");
      const content =
        form === "save"
          ? { name: `${stem}.save`, bytes: world.saveMemory() }
          : { name: `${stem}.world.json`, bytes: world.exportMemory() };
      download(content);
      this.#markSaved(world);
      return `Downloaded ${content.name}.`;
    });
  }

  #openStory(name: string, def: WorldDef, notes: string[]): string {
    let world: World;
    try {
      world = World.open({
        ...def,
        log: (note) => notes.push(note),
        report: ({ repairs }) => notes.push(...repairs),
      });
    } catch (error) {
      this.report = { name, findings: check(def), notes };
      this.view = "Check";
      throw error;
    }
    this.world?.dispose();
    this.mapCache?.dispose();
    [this.world, this.mapCache, this.fileName] = [world, new MapCache(world), name];
    this.report = { name, findings: [], notes: [...new Set(notes)] };
    this.#markSaved(world);
    this.#selected = world.player ?? world.entities()[0] ?? null;
    this.view = levelsOf(world).length > 0 ? "Board" : "Map";
    this.opening += 1;
    this.revision += 1;
    return `Opened ${name}: ${plural(world.count, "entity", "entities")}.${this.#noteCount()}`;
  }

  #restore({ name, bytes }: Content): string {
    if (!this.world) throw new Error(`${name} holds only a game's progress: open its story first`);
    this.world.restore({
      source: bytes,
      report: ({ notes }) =>
        (this.report = { name, findings: [], notes: notes.map((note) => note.message) }),
    });
    this.revision += 1;
    return `Restored ${name}.${this.#noteCount()}`;
  }

  #noteCount(): string {
    const count = this.report?.notes.length ?? 0;
    return count > 0 ? ` See ${plural(count, "note")} under Check.` : "";
  }

  #markSaved(world: World): void {
    this.#saved?.dispose();
    this.#saved = world.fork();
  }

  #openWorld(): World {
    if (!this.world) throw new Error("no world is open");
    return this.world;
  }

  #attempt(work: () => string): string | undefined {
    try {
      this.#say(work(), false);
      return undefined;
    } catch (error) {
      this.#say(messageOf(error), true);
      return messageOf(error);
    }
  }

  #say(text: string, failed: boolean): void {
    this.news = { text, failed };
    this.onChange();
  }
}

/** The entities with a trait of a pack that the world may not use. */
export function having(world: World, pack: string, trait: string): Entity[] {
  return world.packs().includes(pack) ? world.query({ with: [`${pack}:${trait}`] }) : [];
}

export const levelsOf = (world: World): Entity[] => having(world, "grid", "grid");

/** What every part of the page is given while a world is open. */
export interface Props {
  inspection: Inspection;
  world: World;
}
