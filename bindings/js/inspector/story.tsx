// The story's title, variables, goal, rules and verbs.

import type { VNode } from "preact";

import { FindingsBelow } from "./check.js";
import { FormRevision } from "./editors.js";
import { Forms } from "./forms.js";
import { type Props, useAnswer } from "./inspection.js";

export function StoryView({ inspection, overview }: Props): VNode {
  const { answer: forms, revision } = useAnswer(inspection, (session) => session.storyForms());
  if (forms === null) return <p class="empty">The text is not a source yet. Mend it under Text.</p>;
  return (
    <>
      <div class="sheet">
        <section class="story" aria-busy={revision < inspection.revision}>
          <FormRevision.Provider value={revision}>
            <Forms inspection={inspection} forms={forms ?? []} />
          </FormRevision.Provider>
          <p class="caption">
            <button onClick={() => void inspection.edit({ op: "keys" })}>
              Give everything a key
            </button>{" "}
            Keys keep players' saves good when names change.
          </p>
        </section>
      </div>
      <FindingsBelow inspection={inspection} overview={overview} />
    </>
  );
}
