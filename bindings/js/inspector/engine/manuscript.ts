// A source that is open for editing.

import { Document } from "diorama";

import type { Edit, Story } from "../model.js";
import { Editor, type Outcome } from "./edits.js";
import { type Nodes, nodesOf, Roster } from "./roster.js";
import { defOf } from "./stories.js";

const same = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

export class Manuscript {
  readonly document: Document;
  /** The source as it was opened, or last downloaded. */
  saved: Uint8Array;
  readonly #done: string[] = [];
  #undone: string[] = [];
  #known: { nodes: Nodes; roster: Roster | null } | undefined;

  /** `draft` takes the place of what was opened. */
  constructor(
    readonly opened: Story,
    draft = opened.main.bytes,
  ) {
    // A missing pack must be a finding. Thrown, it would fail every edit.
    this.document = Document.open(defOf(this.#with(draft), new Uint8Array()));
    this.saved = opened.main.bytes;
  }

  get story(): Story {
    return this.#with(this.document.saveMemory());
  }

  get unsaved(): boolean {
    return !same(this.saved, this.document.saveMemory());
  }

  get known(): { nodes: Nodes; roster: Roster | null } {
    if (this.#known) return this.#known;
    const [{ world }, nodes] = [this.document, nodesOf(this.document)];
    return (this.#known = { nodes, roster: world && new Roster(world, nodes) });
  }

  /** As one step of undo. Null if it changed nothing. */
  edit(edit: Edit): Outcome | null {
    const { document } = this;
    const before = document.saveMemory();
    const editor = new Editor(document, edit.op === "replace" ? null : this.known.roster);
    document.begin();
    let outcome;
    try {
      outcome = editor.apply(edit);
    } catch (error) {
      document.rollback();
      throw error;
    }
    if (same(before, document.saveMemory())) {
      document.rollback();
      return null;
    }
    document.commit();
    this.#known = undefined;
    this.#done.push(outcome.label);
    this.#undone = [];
    return outcome;
  }

  /** The source as it would be if what is being typed were entered. Null if that is as saved. */
  draft(typed: Edit[]): Uint8Array<ArrayBuffer> | null {
    const { document } = this;
    let bytes = document.saveMemory();
    for (const edit of typed.slice(-1)) {
      const editor = new Editor(document, this.known.roster);
      document.begin();
      try {
        editor.apply(edit);
        bytes = document.saveMemory();
      } catch {
        // A name that is half typed finds nothing yet.
      } finally {
        document.rollback();
      }
    }
    return same(bytes, this.saved) ? null : bytes;
  }

  travel(way: "undo" | "redo"): string {
    this.document[way]();
    const [from, to] = way === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    to.push(...from.splice(-1));
    this.#known = undefined;
    return to.at(-1) ?? "";
  }

  #with(bytes: Uint8Array<ArrayBuffer>): Story {
    return { main: { name: this.opened.main.name, bytes }, packs: this.opened.packs };
  }
}
