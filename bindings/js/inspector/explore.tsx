// Can the story be won, how can it be lost, and would the edits strand a player who has saved?

import type { Exploration } from "diorama";
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Inspection, Props } from "./inspection.js";
import type { Route } from "./model.js";
import type { Findings } from "./searches.js";
import { plural } from "./words.js";

const STOPS: Record<string, string> = {
  states: "It ran out of states.",
  memory: "It ran out of memory.",
  time: "It ran out of time.",
  first_win: "Dead ends are not known yet.",
  too_large: "The story is too large to search in full.",
  unlisted: "A move has too many outcomes to try.",
  host_rules: "The story has rules that only its host knows.",
};

function RouteCard({
  inspection,
  route,
  kind = "",
  lines = [],
}: {
  inspection: Inspection;
  route: Route;
  kind?: string;
  lines?: string[];
}): VNode {
  return (
    <li class={`card ${kind}`}>
      <div class="heading">
        <b>{route.title}</b>
        {route.moves.length > 0 && (
          <button
            aria-label={`Step through: ${route.title}`}
            onClick={() => void inspection.restart(route)}
          >
            Step through
          </button>
        )}
      </div>
      {lines.map((line, i) => (
        <p key={i}>{line}</p>
      ))}
      <p class="caption">{route.words.join(" › ")}</p>
    </li>
  );
}

function Explored({ inspection, report }: { inspection: Inspection; report: Exploration }): VNode {
  const { winnable, complete, solution, words, luck, dead_ends, furthest, stopped } = report;
  const verdict =
    winnable === null
      ? "No win was found"
      : winnable
        ? "The story can be won"
        : "The story cannot be won";
  const remarks = [
    `Searched ${plural(report.states, "state")}.`,
    complete ? dead_ends.length === 0 && "It has no dead ends." : STOPS[stopped ?? ""],
    report.never_reached.length > 0 &&
      `Never reached: ${report.never_reached.slice(0, 30).join(", ")}.`,
  ];
  const edition = "edited";
  return (
    <section>
      <h3>{verdict}</h3>
      <ul>
        {winnable && (
          <RouteCard
            inspection={inspection}
            kind="good"
            lines={report.needs_luck ? ["It needs luck."] : []}
            route={{
              title: `A ${report.shortest ? "shortest " : ""}win, in ${plural(solution.length, "move")}`,
              moves: solution,
              words,
              luck,
              edition,
            }}
          />
        )}
        {furthest.length > 0 && (
          <RouteCard
            inspection={inspection}
            route={{
              title: "The play that came furthest",
              moves: furthest,
              words: furthest,
              luck: [],
              edition,
            }}
          />
        )}
        {dead_ends.map(({ moves, words, luck, silent, reason }, i) => (
          <RouteCard
            key={i}
            inspection={inspection}
            kind={silent ? "error" : "warning"}
            lines={[reason]}
            route={{
              title: `${silent ? "Dead end" : "Ending"}: ${words.at(-1) ?? "from the start"}`,
              moves,
              words,
              luck,
              edition,
            }}
          />
        ))}
      </ul>
      <p class="caption">{remarks.filter(Boolean).join(" ")}</p>
    </section>
  );
}

function Patched({
  inspection,
  report,
}: {
  inspection: Inspection;
  report: Extract<Findings, { patch: unknown }>["patch"];
}): VNode {
  const { winnable, stranded, already_lost, unknown, strandings, unsure, stopped } = report;
  return (
    <section>
      <h3>
        {stranded > 0 || report.unwinnable
          ? "The edits would strand players"
          : "No stranded player was found"}
      </h3>
      <ul>
        {strandings.map(({ moves, words, luck, cause, notes }, i) => (
          <RouteCard
            key={i}
            inspection={inspection}
            kind="error"
            lines={[cause, ...notes]}
            route={{
              title: `Stranded after ${plural(moves.length, "move")} in the old edition`,
              moves,
              words,
              luck,
              edition: "opened",
            }}
          />
        ))}
        {unsure.map((line) => (
          <li key={line} class="card warning">
            {line}
          </li>
        ))}
      </ul>
      <p class="caption">
        Of the saved games that were tried, {winnable} can still be won, {stranded} are stranded,{" "}
        {already_lost} were lost already and {unknown} are unknown. {STOPS[stopped ?? ""]}
      </p>
    </section>
  );
}

export function Explore({ inspection }: Props): VNode {
  const { searches } = inspection;
  const { status, progress, result } = searches;
  const [seconds, setSeconds] = useState(60);
  const run = async (kind: "explore" | "patch"): Promise<void> =>
    searches.run(kind, await inspection.editions(), seconds, inspection.edits);
  const stale = result !== null && result.edits !== inspection.edits;
  return (
    <>
      <div class="bar">
        <button class="primary" onClick={() => void run("explore")}>
          Look for a win
        </button>
        <button
          title="Would games that were saved in the story as you opened it survive your edits?"
          onClick={() => void run("patch")}
        >
          Try as a patch
        </button>
        <label>
          for up to{" "}
          <select
            value={seconds}
            onChange={({ currentTarget }) => setSeconds(Number(currentTarget.value))}
          >
            {[10, 60, 600].map((each) => (
              <option key={each} value={each}>
                {each} seconds
              </option>
            ))}
          </select>
        </label>
      </div>
      <div class="bar">
        {progress !== null && (
          <>
            <progress aria-label="Time spent" value={progress} />
            <button onClick={() => searches.cancel()}>Cancel</button>
          </>
        )}
        <span class="caption">{stale ? "The source has changed since this search." : status}</span>
      </div>
      <div class="sheet" aria-live="polite">
        <fieldset disabled={stale}>
          {result &&
            ("patch" in result ? (
              <Patched inspection={inspection} report={result.patch} />
            ) : (
              <Explored inspection={inspection} report={result.exploration} />
            ))}
        </fieldset>
      </div>
    </>
  );
}
