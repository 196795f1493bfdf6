// Finding entities by name, and naming them.

import type { VNode } from "preact";

import type { Inspection } from "./inspection.js";
import type { Id, Named, Thing } from "./model.js";
import { fold } from "./words.js";

const SUGGESTIONS = 20;
const indexes = new WeakMap<Thing[], string[][]>();

/** Those with that key, name or alias, and then those with it inside one. */
export function search(things: Thing[], text: string): Thing[] {
  const index =
    indexes.get(things) ??
    things.map(({ key, name, label, aliases }) => [key, name, label, ...aliases].map(fold));
  indexes.set(things, index);
  const wanted = fold(text.trim());
  const exact = things.filter((_, i) => wanted && index[i]?.includes(wanted));
  const partial = things.filter((_, i) => index[i]?.some((word) => word.includes(wanted)));
  return [...new Set([...exact, ...partial])];
}

export function suggestions(inspection: Inspection, text: string, type?: string): string[] {
  const found = search(inspection.overview?.things ?? [], text);
  const fitting = found.filter((thing) => thing.type === type);
  return (fitting.length > 0 ? fitting : found).slice(0, SUGGESTIONS).map(({ label }) => label);
}

export function Link({ inspection, to }: { inspection: Inspection; to: Named }): VNode {
  return (
    <button type="button" class="link" onClick={() => inspection.select(to.id)}>
      {to.name}
    </button>
  );
}

/** Chooses one of some entities. */
export function Chooser(props: {
  label: string;
  among: Named[];
  chosen: Named;
  choose: (id: Id) => void;
}): VNode {
  const { label, among, chosen, choose } = props;
  return (
    <label>
      {label}{" "}
      <select value={chosen.id} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {among.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
