// A source that is open for editing.

import { Document } from "diorama";

import type { Edit, Step, Story, Work } from "../model.js";
import { Editor, type Outcome } from "./edits.js";
import { type Nodes, nodesOf, Roster } from "./roster.js";
import { latest, stepBetween, taken } from "./steps.js";
import { defOf } from "./stories.js";

const same = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && !stepBetween(a, b, "");

export class Manuscript {
  readonly document: Document;
  /** The source as it was opened, or last downloaded. */
  saved: Uint8Array;
  readonly steps: Record<"undo" | "redo", Step[]>;
  /** How many of those the document can take itself. It knows nothing of a draft's. */
  #own = { undo: 0, redo: 0 };
  #known: { nodes: Nodes; roster: Roster | null } | undefined;

  /** `draft` takes the place of what was opened. */
  constructor(
    readonly opened: Story,
    draft?: Work,
  ) {
    // A missing pack must be a finding. Thrown, it would fail every edit.
    this.document = Document.open(
      defOf(this.#with(draft?.bytes ?? opened.main.bytes), new Uint8Array()),
    );
    this.steps = { undo: draft?.history ?? [], redo: [] };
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
    const step = stepBetween(document.saveMemory(), before, outcome.label);
    if (!step) {
      document.rollback();
      return null;
    }
    document.commit();
    this.#known = undefined;
    [this.steps.undo, this.steps.redo] = [latest([...this.steps.undo, step]), []];
    this.#own = { undo: this.#own.undo + 1, redo: 0 };
    return outcome;
  }

  /** As if what is being typed were entered. Null if the source is still as it was opened. */
  draft(typed: Edit[]): Work | null {
    const { document } = this;
    const entered = document.saveMemory();
    const history = [...this.steps.undo];
    let bytes = entered;
    for (const edit of typed.slice(-1)) {
      const editor = new Editor(document, this.known.roster);
      document.begin();
      try {
        const { label } = editor.apply(edit);
        bytes = document.saveMemory();
        const step = stepBetween(bytes, entered, label);
        if (step) history.push(step);
      } catch {
        // A name that is half typed finds nothing yet.
      } finally {
        document.rollback();
      }
    }
    const downloaded = same(bytes, this.saved);
    return downloaded && same(bytes, this.opened.main.bytes)
      ? null
      : { bytes, history, downloaded };
  }

  travel(way: "undo" | "redo"): string {
    const { document, steps } = this;
    const back = way === "undo" ? "redo" : "undo";
    const step = steps[way].at(-1);
    if (!step) throw new Error(`There is no edit to ${way}.`);
    const before = document.saveMemory();
    if (this.#own[way] > 0 && document[`${way}Depth`] > 0) {
      document[way]();
      this.#own[way] -= 1;
      this.#own[back] += 1;
    } else {
      document.replace(taken(before, step));
      this.#own = { undo: 0, redo: 0 };
    }
    steps[way].pop();
    steps[back].push({ ...step, middle: before.slice(step.head, before.length - step.tail) });
    this.#known = undefined;
    return step.label;
  }

  #with(bytes: Uint8Array<ArrayBuffer>): Story {
    return { main: { name: this.opened.main.name, bytes }, packs: this.opened.packs };
  }
}
