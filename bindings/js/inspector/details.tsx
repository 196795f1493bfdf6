// The selected entity: its name, its place and its traits.

import type { VNode } from "preact";

import { Adder, Forms } from "./forms.js";
import { type Props, useAnswer } from "./inspection.js";

export function Details({ inspection, overview }: Props): VNode {
  const { selected } = inspection;
  const details = useAnswer(inspection, (session) => session.details(selected), [selected]);
  if (!details) return <p class="caption">Nothing is selected.</p>;
  const { id, name, caption, line, editable, forms, traits } = details;
  const remove = (): void => {
    document.getElementById("tree")?.focus();
    void inspection.edit({ op: "remove", id });
  };
  return (
    <section aria-label="Selected entity" class="details" key={id}>
      <div class="heading">
        <h2>{name}</h2>
        {editable && <button onClick={remove}>Remove</button>}
      </div>
      <p class="caption">
        {caption}
        {editable ? (
          <>
            {" · "}
            <button class="link" onClick={() => inspection.show("Text", { line, column: 1 })}>
              line {line}
            </button>
          </>
        ) : overview.game ? (
          " · as it is in the game"
        ) : (
          " · made by a pack, so it has no text of its own"
        )}
      </p>
      <fieldset disabled={!editable}>
        <Forms inspection={inspection} forms={forms}>
          <Adder inspection={inspection} label="traits" prompt="add a trait…" options={traits} />
        </Forms>
      </fieldset>
    </section>
  );
}
