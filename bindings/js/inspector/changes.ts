// What changed between two texts, and two sets of changes to one text put together.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

/** After this many milliseconds the changes are found coarsely. */
const PATIENCE = 2000;

export function changesBetween(before: string, after: string): ChangeSet {
  const changes = diff(before, after, { timeout: PATIENCE }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length);
}

/** `current` and `typed` both came from `base`. What either has added is kept. */
export function merged(base: string, current: string, typed: string): string {
  if (current === base) return typed;
  const changes = changesBetween(base, typed).map(changesBetween(base, current));
  return changes.apply(Text.of(current.split("\n"))).toString();
}
