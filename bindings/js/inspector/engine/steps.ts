// A source's history as plain data, which a draft can keep.

import type { Step } from "../model.js";

/** As in a document. */
const MOST_BYTES = 32 * 2 ** 20;

/** The step that makes `to` out of `from`. Null if they are the same. */
export function stepBetween(from: Uint8Array, to: Uint8Array, label: string): Step | null {
  const most = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < most && from[head] === to[head]) head++;
  if (head === from.length && head === to.length) return null;
  while (head + tail < most && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return { label, head, tail, middle: to.slice(head, to.length - tail) };
}

export function taken(from: Uint8Array, { head, tail, middle }: Step): Uint8Array {
  const to = new Uint8Array(head + middle.length + tail);
  to.set(from.subarray(0, head));
  to.set(middle, head);
  to.set(from.subarray(from.length - tail), head + middle.length);
  return to;
}

/** The latest that there is room for, and always the last. */
export function latest(steps: Step[]): Step[] {
  let size = 0;
  const over = steps.findLastIndex(({ middle }) => (size += middle.length) > MOST_BYTES);
  return steps.slice(Math.min(over + 1, steps.length - 1));
}
