// A grid level, to be played.

import type { GridAction } from "diorama";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Props, useAnswer } from "./inspection.js";
import { isFieldFocused, isTyping, keyedElement } from "./keys.js";
import type { BoardView, Id } from "./model.js";
import { Chooser, Link } from "./names.js";

const MOVES: [key: string, action: GridAction, label: string][] = [
  ["ArrowLeft", "left", "←"],
  ["ArrowUp", "up", "↑"],
  ["ArrowDown", "down", "↓"],
  ["ArrowRight", "right", "→"],
  ["p", "pick_up", "Pick up (P)"],
  ["k", "use_key", "Use key (K)"],
  [" ", "wait", "Wait (Space)"],
];

export function Board(props: Props): VNode {
  const { inspection } = props;
  const [chosen, choose] = useState<Id | null>(null);
  const { answer: view } = useAnswer(
    inspection,
    (session) => session.board(chosen, inspection.selected),
    [chosen, inspection.selected],
  );
  if (!view) return <p class="empty">{view === null && "This world has no levels."}</p>;
  return <Level {...props} view={view} choose={choose} />;
}

function Level({
  inspection,
  view,
  choose,
}: Props & { view: BoardView; choose: (id: Id) => void }): VNode {
  const { levels, level, width, height, outcome, agent } = view;
  const board = useRef<HTMLDivElement>(null);
  // Play can start at once, unless the user is going through the tabs by keyboard, or is typing.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("[role=tab]:focus-visible") && !isFieldFocused())
      board.current?.focus();
  }, []);

  const play = (action: GridAction): void => {
    if (agent) void inspection.play(action, agent);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping(event))
      return;
    const owner = event.key === " " ? "button, input" : "[role=tab]:focus-visible, [role=tree]";
    if (keyedElement(event).closest(owner)) return;
    const move = MOVES.find(([key]) => key.toLowerCase() === event.key.toLowerCase());
    if (move) play(move[1]);
    else if (event.key.toLowerCase() === "z" && inspection.playing) void inspection.travel("undo");
    else return;
    event.preventDefault();
  };
  // The keys are the board's wherever nothing else has a use for them.
  useLayoutEffect(() => {
    const ending = new AbortController();
    const refocus = (event: MouseEvent): void => {
      if (event.detail > 0 && keyedElement(event).closest("button")) board.current?.focus();
    };
    addEventListener("keydown", onKeyDown, { signal: ending.signal });
    addEventListener("click", refocus, { signal: ending.signal });
    return () => ending.abort();
  }, [agent]);
  const pick = ({
    offsetX,
    offsetY,
    currentTarget,
  }: MouseEvent & { currentTarget: HTMLElement }): void => {
    const [x, y] = [
      (offsetX / currentTarget.clientWidth) * width,
      (offsetY / currentTarget.clientHeight) * height,
    ];
    inspection.select(view.cells[[Math.floor(x), Math.floor(y)].join()] ?? level.id);
  };

  return (
    <>
      <div class="bar">
        {levels.length > 1 && (
          <Chooser label="Level" among={levels} chosen={level} choose={choose} />
        )}
        <span class="caption">{view.message}</span>
        <output aria-label="Standing">
          Turn {view.turn} · Score {view.score}
        </output>
      </div>
      <div
        ref={board}
        class="board"
        role="application"
        aria-label="Board. The arrow keys move, and Z undoes."
        tabIndex={0}
        style={{ "--ratio": width / height }}
      >
        {/* As an image the picture is inert, whatever is in it. */}
        <img
          src={`data:image/svg+xml,${encodeURIComponent(view.svg)}`}
          alt={`${level.name}, ${width} by ${height}`}
          draggable={false}
          onClick={pick}
        />
        {["won", "lost"].includes(outcome) && (
          <p class={`outcome ${outcome}`} role="alert">
            You have {outcome}.
          </p>
        )}
      </div>
      <div class="bar">
        {agent ? (
          MOVES.map(([key, action, label]) => (
            <button
              key={key}
              aria-label={label.length === 1 ? `Step ${action}` : undefined}
              onClick={() => play(action)}
            >
              {label}
            </button>
          ))
        ) : (
          <span class="caption">The level has no agent.</span>
        )}
        <span class="caption carried">
          {view.carried.map((thing) => (
            <Link key={thing.id} inspection={inspection} to={thing} />
          ))}
        </span>
      </div>
    </>
  );
}
