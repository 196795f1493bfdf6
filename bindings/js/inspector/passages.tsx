// Under the map: the selected room's ways out, and a form for another.

import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";

import { Suggestions } from "./editors.js";
import type { Inspection, Props } from "./inspection.js";
import type { Named } from "./model.js";
import { suggestions } from "./names.js";

const FIELDS = ["direction", "to", "door", "back"] as const;
type Field = (typeof FIELDS)[number];

interface PassagesProps extends Props {
  /** The directions that it has. */
  ways: string[];
  room: Named;
}

/** Begins the form with a direction that was chosen on the map. */
export function beginPassage(inspection: Inspection, direction: string): void {
  inspection.setUnentered("direction", { text: direction });
  document.querySelector<HTMLElement>(".passages [name=to]")?.focus();
}

export function Passages({ inspection, overview, ways, room }: PassagesProps): VNode {
  const typed = (field: Field): string => inspection.unentered.get(field)?.text ?? "";
  const [direction, to, door, back] = [
    typed("direction"),
    typed("to"),
    typed("door"),
    typed("back"),
  ];
  const [oneWay, setOneWay] = useState(false);
  const [objection, setObjection] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const id = useId();

  const connect = async (): Promise<void> => {
    const edit = { op: "connect", from: room.id, direction, to, door, back, oneWay } as const;
    const refusal = await inspection.submit(edit, [...FIELDS]);
    setObjection(refusal);
    if (refusal === undefined) setOneWay(false);
  };
  const input = (name: Field, label: string, words: string[]): VNode => (
    <>
      <input
        name={name}
        aria-label={label}
        placeholder={label}
        list={id + name}
        autocomplete="off"
        value={typed(name)}
        onInput={({ currentTarget }) =>
          inspection.setUnentered(name, { text: currentTarget.value })
        }
      />
      <Suggestions id={id + name} words={words} />
    </>
  );
  const needsBack =
    !oneWay &&
    direction.trim().length > 2 &&
    !overview.directions.some((each) => each.startsWith(direction.trim().toLowerCase()));
  return (
    <form
      ref={form}
      class="passages"
      aria-label="Ways out"
      tabIndex={-1}
      onSubmit={(event) => {
        event.preventDefault();
        void connect();
      }}
    >
      <div class="bar">
        <span>
          Ways from <b>{room.name}</b>
        </span>
        {ways.map((each) => (
          <button
            key={each}
            type="button"
            class="small"
            aria-label={`Remove the way ${each}`}
            onClick={() => {
              // The button is about to go, and would take the keyboard's place with it.
              form.current?.focus();
              void inspection.edit({ op: "disconnect", from: room.id, direction: each });
            }}
          >
            {each} ×
          </button>
        ))}
      </div>
      <div class="bar">
        {input("direction", "Direction", overview.directions)}
        {input("to", "To a room, old or new", to ? suggestions(inspection, to, "room") : [])}
        {input("door", "Door, if any", door ? suggestions(inspection, door, "door") : [])}
        {(needsBack || back || objection) && input("back", "Way back", overview.directions)}
        <label>
          <input type="checkbox" checked={oneWay} onChange={() => setOneWay(!oneWay)} /> one way
        </label>
        <button class="primary">Connect</button>
      </div>
      {objection && <p class="objection bar">{objection}</p>}
    </form>
  );
}
