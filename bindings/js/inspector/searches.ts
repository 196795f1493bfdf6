// The explorer's runs. Each has a worker of its own, which cancelling ends.

import { proxy } from "comlink";
import type { Exploration } from "diorama";

import type { Engine } from "./engine/worker.js";
import type { Story } from "./model.js";
import { messageOf, plural } from "./words.js";
import { startWorker } from "./workers.js";

export type Findings = { exploration: Exploration } | { patch: ReturnType<Engine["tryPatch"]> };

export class Searches {
  status = "";
  /** The share of its time that a running search has spent. */
  progress: number | null = null;
  /** `edits` tells which source they are about. */
  result: (Findings & { edits: number }) | null = null;
  #running: ReturnType<typeof startWorker> | null = null;

  constructor(readonly onChange: () => void) {}

  async run(
    kind: "explore" | "patch",
    { opened, edited }: Record<"opened" | "edited", Story>,
    seconds: number,
    edits: number,
  ): Promise<void> {
    this.clear();
    const worker = (this.#running = startWorker());
    const show = (status: string, progress: number | null): void => {
      if (this.#running !== worker) return;
      [this.status, this.progress] = [status, progress];
      if (progress === null) this.#stop();
      this.onChange();
    };
    const tell = proxy((states: number, spent: number) =>
      show(`Searching: ${plural(states, "state")}`, spent / seconds),
    );
    show("Starting…", 0);
    try {
      await worker.ready;
      if (kind === "patch") {
        this.result = { patch: await worker.engine.tryPatch(opened, edited, seconds, tell), edits };
      } else {
        // A win is often quick to find, so it is shown while the search for dead ends goes on.
        for (const firstWin of [true, false]) {
          const exploration = await worker.engine.explore(edited, seconds, firstWin, tell);
          this.result = { exploration, edits };
          if (exploration.stopped !== "first_win") break;
          show("Looking for dead ends…", 0);
        }
      }
      show("", null);
    } catch (error) {
      show(messageOf(error), null);
    }
  }

  /** What has been found so far stays. */
  cancel(status = "Cancelled."): void {
    this.#stop();
    [this.status, this.progress] = [status, null];
    this.onChange();
  }

  clear(): void {
    this.result = null;
    this.cancel("");
  }

  #stop(): void {
    this.#running?.stop();
    this.#running = null;
  }
}
