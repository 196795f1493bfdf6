// The explorer's runs. Each has a worker of its own, which cancelling ends.

import { proxy } from "comlink";
import type { Exploration } from "diorama";

import type { Engine, Search } from "./engine/worker.js";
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
    search: Search,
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
    const tell = proxy((states: number, seconds: number) =>
      show(`Searching: ${plural(states, "state")}`, seconds / search.seconds),
    );
    show("Starting…", 0);
    try {
      await worker.ready;
      const findings =
        kind === "explore"
          ? { exploration: await worker.engine.explore(edited, search, tell) }
          : { patch: await worker.engine.tryPatch(opened, edited, search, tell) };
      this.result = { ...findings, edits };
      show("", null);
    } catch (error) {
      show(messageOf(error), null);
    }
  }

  clear(status = ""): void {
    this.#stop();
    [this.status, this.progress, this.result] = [status, null, null];
    this.onChange();
  }

  #stop(): void {
    this.#running?.stop();
    this.#running = null;
  }
}
