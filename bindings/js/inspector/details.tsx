// The selected entity: its name, its place and its traits.

import type { VNode } from "preact";

import { FormRevision } from "./editors.js";
import { Adder, Forms } from "./forms.js";
import { type Props, useAnswer } from "./inspection.js";

export function Details({ inspection, overview }: Props): VNode {
  const { selected } = inspection;
  const { answer: details, revision } = useAnswer(
    inspection,
    (session) => session.details(selected),
    [selected],
  );
  const isOutdated = revision < inspection.revision;
  if (!details)
    return (
      <p class="caption" aria-busy={isOutdated}>
        Nothing is selected.
      </p>
    );
  const { id, name, caption, line, editable, forms, traits } = details;
  const remove = (): void => {
    document.getElementById("tree")?.focus();
    void inspection.edit({ op: "remove", id });
  };
  // The last entity's form is shown until the next comes, but what was typed in it would go astray.
  const isLeaving = id !== selected;
  return (
    <section
      aria-label="Selected entity"
      class="details"
      key={id}
      inert={isLeaving}
      aria-busy={isOutdated || isLeaving}
    >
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
        <FormRevision.Provider value={revision}>
          <Forms inspection={inspection} forms={forms}>
            <Adder inspection={inspection} label="traits" prompt="add a trait…" options={traits} />
          </Forms>
        </FormRevision.Provider>
      </fieldset>
    </section>
  );
}
