// What is wrong with the story, and the notes from opening it.

import type { VNode } from "preact";

import type { Props } from "./inspection.js";
import { Link } from "./names.js";
import { plural } from "./words.js";

const MOST_SHOWN = 500;

function Findings({ inspection, overview: { marks } }: Props): VNode {
  const reveal = async (line: number, column: number): Promise<void> => {
    if (inspection.playing) await inspection.setPlaying(false);
    inspection.show("Text", { line, column });
  };
  return (
    <ul class="findings" aria-label="Findings">
      {marks
        .slice(0, MOST_SHOWN)
        .map(({ severity, code, file, line, column, inSource, about, name, message, fix }, i) => (
          <li key={i} class={`card ${severity}`}>
            <small class="chip">
              {severity}: {code}
            </small>
            {inSource ? (
              <button class="link" onClick={() => void reveal(line, column)}>
                line {line}
              </button>
            ) : (
              line > 0 && (
                <small class="chip">
                  {file}, line {line}
                </small>
              )
            )}
            {about ? <Link inspection={inspection} to={about} /> : name && <b>{name}</b>}
            <p>{message}</p>
            <p class="caption">{fix}</p>
          </li>
        ))}
      {marks.length > MOST_SHOWN && (
        <li class="caption">and {plural(marks.length - MOST_SHOWN, "other")}</li>
      )}
    </ul>
  );
}

/** Under a view whose edits can leave the source wrong. */
export function FindingsBelow(props: Props): VNode | null {
  if (props.overview.marks.length === 0) return null;
  return (
    <div class="sheet below">
      <Findings {...props} />
    </div>
  );
}

export function Check({ inspection, overview }: Props): VNode {
  const { marks, notes } = overview;
  return (
    <div class="sheet">
      {notes.length > 0 && (
        <section>
          <h3>From opening it</h3>
          <ul class="findings">
            {notes.slice(0, MOST_SHOWN).map((note, i) => (
              <li key={i} class="card">
                {note}
              </li>
            ))}
          </ul>
        </section>
      )}
      <section>
        <h3>{marks.length > 0 ? plural(marks.length, "finding") : "Nothing is wrong"}</h3>
        <Findings inspection={inspection} overview={overview} />
      </section>
    </div>
  );
}
