// A worker's script. The page has one worker for the open story, and another for each search.

import { expose, proxy } from "comlink";
import { type Exploration, type ExploreDef, init, type PatchReport, World } from "diorama";

import type { Story } from "../model.js";
import { Session } from "./session.js";
import { defOf } from "./stories.js";

type Progress = (states: number, seconds: number) => unknown;

const PROGRESS_SECONDS = 0.1;

function searchDef(seconds: number, tell: Progress): ExploreDef {
  let told = -Infinity;
  const progress = (states: number, spent: number): boolean => {
    if (Math.abs(spent - told) >= PROGRESS_SECONDS) tell(states, (told = spent));
    return true;
  };
  return { maxSeconds: seconds, progress };
}

const engine = {
  init: (wasm: Uint8Array) => init(wasm),
  session: () => proxy(new Session()),

  explore(story: Story, seconds: number, firstWin: boolean, tell: Progress): Exploration {
    using world = World.open(defOf(story));
    return world.explore({ ...searchDef(seconds, tell), firstWin }).report;
  },

  tryPatch(
    before: Story,
    after: Story,
    seconds: number,
    tell: Progress,
  ): Omit<PatchReport, "unsure"> & { unsure: string[] } {
    using old = World.open(defOf(before));
    using edited = World.open(defOf(after));
    const { report } = old.tryPatch(edited, [], searchDef(seconds, tell));
    return {
      ...report,
      unsure: report.unsure.map(({ name, kind, why }) => `${name} is ${kind}: ${why}`),
    };
  },
};

export type Engine = typeof engine;
expose(engine);
