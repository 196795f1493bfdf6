// What an actor can see and reach.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { type Props, useAnswer } from "./inspection.js";
import type { Id } from "./model.js";
import { Chooser, Link } from "./names.js";

export function Sight({ inspection }: Props): VNode {
  const [chosen, choose] = useState<Id | null>(null);
  const { answer: sight } = useAnswer(
    inspection,
    (session) => session.sight(chosen, inspection.selected),
    [chosen, inspection.selected],
  );
  if (!sight) return <p class="empty">{sight === null && "This world has no actors."}</p>;
  const { actors, actor, place, lit, things, selected } = sight;
  return (
    <>
      <div class="bar">
        <Chooser label="Actor" among={actors} chosen={actor} choose={choose} />
        <span class="caption">
          {place ? (
            <>
              is in <Link inspection={inspection} to={place} />
            </>
          ) : (
            "is in no room"
          )}
          , {lit ? "where there is light" : "in the dark"}.
        </span>
      </div>
      <div class="sheet">
        <ul class="sightings" aria-label="In sight">
          {things.map(({ id, name, depth, marks }) => (
            <li key={id} style={{ marginLeft: `${Math.min(depth, 12) * 22}px` }}>
              <Link inspection={inspection} to={{ id, name }} />
              {marks.map((mark) => (
                <small key={mark} class="chip">
                  {mark}
                </small>
              ))}
            </li>
          ))}
        </ul>
        {selected && (
          <p class="card" aria-label="The selected entity">
            <b>{selected.name}</b> Seen: {selected.seen}. Within reach: {selected.reached}.
          </p>
        )}
      </div>
    </>
  );
}
