// The game: what has been said, and what can be done next.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Inspection } from "./inspection.js";
import type { GameView } from "./model.js";
import { fold } from "./words.js";

export function Play({ inspection, game }: { inspection: Inspection; game: GameView }): VNode {
  const { log, place, description, actions, ending, score, route } = game;
  const [filter, setFilter] = useState("");
  const transcript = useRef<HTMLOListElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const next = useRef<HTMLButtonElement>(null);
  useLayoutEffect(
    () => transcript.current?.scrollTo(0, transcript.current.scrollHeight),
    [log.length],
  );
  useLayoutEffect(() => next.current?.focus(), [route?.title]);

  const typed = fold(filter).split(" ").filter(Boolean);
  const fitting = actions.filter(({ words }) => typed.every((word) => fold(words).includes(word)));
  const play = (move: string): void => {
    setFilter("");
    void inspection.play(move);
  };
  const enter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    const meant =
      fitting.find(({ words }) => fold(words) === typed.join(" ")) ??
      (fitting.length === 1 ? fitting[0] : undefined);
    if (meant) play(meant.move);
  };
  return (
    <section class="play" aria-label="Game">
      <div class="heading">
        <h2>{place || "The game"}</h2>
        <button onClick={() => void inspection.restart()}>Restart</button>
      </div>
      {game.outdated && (
        <p class="card warning" role="status">
          This game began before your latest edits. Restart to play with them.
        </p>
      )}
      <p class="prose">{description}</p>
      <p class="caption">{score}</p>
      {route && (
        <div class="card" role="group" aria-label="Route">
          <b>{route.title}</b>
          <p class="caption">
            Move {route.at} of {route.length}
          </p>
          <div class="actions">
            <button
              aria-disabled={route.at === 0}
              onClick={() => route.at > 0 && void inspection.travel("undo")}
            >
              Back
            </button>
            <button
              ref={next}
              class="primary"
              aria-label="Next move"
              aria-disabled={route.at === route.length}
              onClick={() => route.at < route.length && void inspection.play(null)}
            >
              Next{route.next && `: ${route.next}`}
            </button>
          </div>
        </div>
      )}
      <ol
        ref={transcript}
        class="transcript"
        aria-label="Transcript"
        aria-live="polite"
        tabIndex={0}
      >
        {log.map(({ words, said, rules, refusal }, i) => (
          <li key={i}>
            {words && <b>› {words}</b>}
            {said.map((text, j) => (
              <p key={j} class="prose">
                {text}
              </p>
            ))}
            {refusal && <p class="objection">{refusal}</p>}
            {rules.map((rule, j) => (
              <small key={j} class="chip" title="This rule fired">
                {rule}
              </small>
            ))}
          </li>
        ))}
      </ol>
      {ending && (
        <p class={ending.won ? "outcome won" : "outcome lost"} role="alert">
          You have {ending.won ? "won" : "lost"}
          {["", "won", "lost"].includes(ending.name) ? "." : `: ${ending.name}.`}
        </p>
      )}
      {actions.length > 0 && (
        <input
          type="search"
          aria-label="Action"
          placeholder="Type an action, or choose one"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          onKeyDown={enter}
        />
      )}
      <div ref={list} class="actions" role="group" aria-label="Possible actions" tabIndex={-1}>
        {fitting.map(({ move, words }) => (
          <button
            key={move}
            onClick={() => {
              // The button may be about to go, and would take the keyboard's place with it.
              list.current?.focus();
              play(move);
            }}
          >
            {words}
          </button>
        ))}
      </div>
    </section>
  );
}
