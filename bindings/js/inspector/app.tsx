import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import { Board } from "./board.js";
import { Boundary } from "./boundary.js";
import { Check } from "./check.js";
import { Details } from "./details.js";
import { Explore } from "./explore.js";
import type { Inspection, Props, View } from "./inspection.js";
import { isTyping, keyedElement } from "./keys.js";
import { MapView } from "./map.js";
import { Play } from "./play.js";
import { Sight } from "./sight.js";
import { StoryView } from "./story.js";
import { TextView } from "./text.js";
import { Tree } from "./tree.js";
import { Welcome } from "./welcome.js";

const VIEWS: Record<View, (props: Props) => VNode> = {
  Map: MapView,
  Board,
  Story: StoryView,
  Text: TextView,
  Sight,
  Explore,
  Check,
};

const KEEPING = {
  kept: "Not downloaded yet. A draft is kept in this browser.",
  due: "Not downloaded yet.",
  failed: "Not downloaded yet, and this browser cannot keep a draft.",
};

/** A search box or the like, whose text is no part of the story, and which has its own undo. */
function hasOwnUndo(event: KeyboardEvent): boolean {
  const element = keyedElement(event);
  return (
    element instanceof HTMLInputElement &&
    isTyping(event) &&
    element.value !== "" &&
    !element.closest(".editor")
  );
}

/** Gives whether a file is being dragged over the page. */
function usePageEvents(inspection: Inspection): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const ending = new AbortController();
    const on = <K extends keyof WindowEventMap>(
      name: K,
      run: (event: WindowEventMap[K]) => void,
      capture = false,
    ): void => addEventListener(name, run, { signal: ending.signal, capture });
    // Both, since a drop is refused if the element under it has just changed and was not asked.
    for (const name of ["dragenter", "dragover"] as const) {
      on(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDragging(true);
      });
    }
    on("dragleave", (event) => event.relatedTarget ?? setDragging(false));
    // Captured, or the text editor would paste the file.
    on(
      "drop",
      (event) => {
        setDragging(false);
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        event.stopPropagation();
        void inspection.openFiles([...event.dataTransfer.files]);
      },
      true,
    );
    on("beforeunload", (event) => inspection.atStake && event.preventDefault());
    on("focus", () => void inspection.checkDraft());
    on("keydown", (event) => {
      const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key.toLowerCase()}`;
      if (inspection.atHome || event.altKey || hasOwnUndo(event)) return;
      if (key === "/" && !isTyping(event)) document.getElementById("search")?.focus();
      else if (key === "Ctrl+z") void inspection.travel(event.shiftKey ? "redo" : "undo");
      else if (key === "Ctrl+y") void inspection.travel("redo");
      else if (key === "Ctrl+s") void inspection.download();
      else return;
      event.preventDefault();
    });
    return () => ending.abort();
  }, [inspection]);
  return dragging;
}

function Toolbar({ inspection }: { inspection: Inspection }): VNode {
  const { atHome, playing } = inspection;
  const overview = atHome ? null : inspection.overview;
  const picker = useRef<HTMLInputElement>(null);
  // A button that is `disabled` would drop the keyboard's focus at the end of the history.
  const history = (way: "undo" | "redo", label: string, possible: boolean): VNode => (
    <button aria-disabled={!possible} onClick={() => void inspection.travel(way)}>
      {label}
    </button>
  );
  return (
    <header>
      <span class="brand">Diorama</span>
      <h1>{overview?.title ?? "Inspector"}</h1>
      {overview && (
        <div class="modes" role="group" aria-label="Mode">
          {overview.hasSource ? (
            <button aria-pressed={!playing} onClick={() => void inspection.setPlaying(false)}>
              Edit
            </button>
          ) : (
            <button onClick={() => void inspection.editExport()}>Edit as a source</button>
          )}
          <button aria-pressed={playing} onClick={() => void inspection.setPlaying(true)}>
            Play
          </button>
        </div>
      )}
      {inspection.overview && (
        <button onClick={() => inspection.goHome(!atHome)}>
          {atHome ? "Back to the story" : "New…"}
        </button>
      )}
      <button onClick={() => picker.current?.click()}>Open…</button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void inspection.openFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      {overview && (
        <>
          {history("undo", "Undo", overview.canUndo)}
          {history("redo", "Redo", overview.canRedo)}
          <button class="primary" onClick={() => void inspection.download()}>
            Download {playing ? "save" : "source"}
          </button>
        </>
      )}
    </header>
  );
}

function Stage({ inspection, overview }: Props): VNode {
  const { hasLevels, hasSource, game, marks } = overview;
  const offered: Partial<Record<View, boolean>> = {
    Board: hasLevels,
    Story: !game,
    Text: !game,
    Explore: hasSource,
  };
  const views = (Object.keys(VIEWS) as View[]).filter((view) => offered[view] ?? true);
  const shown = views.includes(inspection.view) ? inspection.view : "Map";
  const Shown = VIEWS[shown];
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = by && views.at((views.indexOf(shown) + by) % views.length);
    if (!next) return;
    document.getElementById(`tab-${next}`)?.focus();
    inspection.show(next);
  };
  return (
    <section class="stage">
      <div role="tablist" aria-label="Views" onKeyDown={step}>
        {views.map((view) => (
          <button
            key={view}
            id={`tab-${view}`}
            role="tab"
            aria-selected={view === shown}
            tabIndex={view === shown ? 0 : -1}
            onClick={() => inspection.show(view)}
          >
            {view}
            {view === "Check" && marks.length > 0 && (
              <small
                class={marks.some(({ severity }) => severity === "error") ? "chip error" : "chip"}
              >
                {marks.length}
              </small>
            )}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={`tab-${shown}`}>
        <Boundary key={shown}>
          <Shown inspection={inspection} overview={overview} />
        </Boundary>
      </div>
    </section>
  );
}

export function App({ inspection }: { inspection: Inspection }): VNode {
  const [, redraw] = useReducer<number, null>((count) => count + 1, 0);
  inspection.onChange = () => redraw(null);
  const dragging = usePageEvents(inspection);
  const { overview, news, busy, atHome, keeping } = inspection;
  const fileName = overview?.fileName;
  useEffect(() => {
    document.title = [fileName, "Diorama inspector"].filter(Boolean).join(" – ");
  }, [fileName]);
  const classes = ["page", dragging && "dragging", !atHome && overview?.game && "playing"];
  return (
    <div class={classes.filter(Boolean).join(" ")}>
      <Toolbar inspection={inspection} />
      {overview && !atHome ? (
        <main class="panes" key={inspection.opening} inert={inspection.isOpening}>
          <Boundary>
            <Tree inspection={inspection} overview={overview} />
          </Boundary>
          <Stage inspection={inspection} overview={overview} />
          <aside>
            {overview.game && <Play inspection={inspection} game={overview.game} />}
            <Boundary>
              <Details inspection={inspection} overview={overview} />
            </Boundary>
          </aside>
        </main>
      ) : (
        <Welcome inspection={inspection} />
      )}
      {busy && (
        <p class="busy" role="status">
          <progress aria-hidden /> {busy}
        </p>
      )}
      <footer class={news.failed ? "failed" : ""}>
        <span role="status">{news.text}</span>
        {inspection.unsaved && (
          <small class={keeping === "failed" ? "objection" : ""}>{KEEPING[keeping]}</small>
        )}
        {overview && <code title="The hash of the world's state">{overview.hash}</code>}
      </footer>
    </div>
  );
}
