// Starts workers. A page that is opened from a file can load no script, so they are made from text.

import { type Remote, wrap } from "comlink";
import wasm from "diorama/diorama.wasm";
import script from "worker-script";

import type { Engine } from "./engine/worker.js";

declare const trustedTypes:
  | {
      createPolicy(
        name: string,
        rules: { createScriptURL(): string },
      ): { createScriptURL(url: string): string };
    }
  | undefined;

const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
// The page's one policy, which vouches for this address and no other.
const trusted =
  typeof trustedTypes === "undefined"
    ? address
    : trustedTypes.createPolicy("worker", { createScriptURL: () => address }).createScriptURL("");

export function startWorker(): { engine: Remote<Engine>; ready: Promise<void>; stop: () => void } {
  const worker = new Worker(trusted);
  const engine = wrap<Engine>(worker);
  const ready = new Promise<void>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message || "a worker did not start"));
    engine.init(wasm).then(resolve, reject);
  });
  return { engine, ready, stop: () => worker.terminate() };
}
