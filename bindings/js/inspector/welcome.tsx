// The first screen: a new story, a draft or an example.

import examples from "examples";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Draft, dropDraft, listDrafts } from "./drafts.js";
import type { Inspection } from "./inspection.js";

function Drafts({ inspection }: { inspection: Inspection }): VNode | null {
  const [all, setDrafts] = useState<Draft[]>([]);
  const drafts = all.filter(({ id }) => id !== inspection.draftId);
  // A browser that keeps nothing has none. The footer says so at the first edit.
  const list = (): Promise<void> => listDrafts().then(setDrafts, () => setDrafts([]));
  useEffect(() => {
    const ending = new AbortController();
    addEventListener("focus", () => void list(), { signal: ending.signal });
    void list();
    return () => ending.abort();
  }, [inspection.keeping]);
  if (drafts.length === 0) return null;
  const discard = ({ id, title, at }: Draft): void => {
    if (confirm(`Delete this draft of ${title} for good?`)) void dropDraft(id, at).then(list);
  };
  return (
    <>
      <h3>Drafts</h3>
      <ul aria-label="Drafts">
        {drafts.map((draft) => (
          <li key={draft.id} class="card heading">
            <b>{draft.title}</b>
            <span class="caption">
              {new Date(draft.at).toLocaleString()} ·{" "}
              {draft.downloaded ? "downloaded" : "not downloaded"}
            </span>
            <button
              class="primary"
              aria-label={`Resume ${draft.title}`}
              onClick={() => void inspection.resume(draft)}
            >
              Resume
            </button>
            <button aria-label={`Delete ${draft.title}`} onClick={() => discard(draft)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Welcome({ inspection }: { inspection: Inspection }): VNode {
  const [title, setTitle] = useState("");
  return (
    <main class="welcome">
      <h2>Write a story, or drop one here</h2>
      <p>A world source, a save, a Sharpee save or a Trizbort map. It stays in this browser.</p>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void inspection.start(title.trim(), false);
        }}
      >
        <input
          aria-label="Title of a new story"
          placeholder="Title"
          value={title}
          onInput={({ currentTarget }) => setTitle(currentTarget.value)}
        />
        <button class="primary">Start from one room</button>
        <button type="button" onClick={() => void inspection.start(title.trim(), true)}>
          Start from a small puzzle
        </button>
      </form>
      <Drafts inspection={inspection} />
      <h3>Or try an example</h3>
      <div class="row">
        {examples.map(({ name, source }) => (
          <button
            key={name}
            onClick={() => void inspection.open({ name, bytes: new TextEncoder().encode(source) })}
          >
            {name.replace(".world.json", "")}
          </button>
        ))}
      </div>
    </main>
  );
}
