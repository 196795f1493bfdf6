// What is wrong with the world as it stands, and with the latest file.

import type { Finding, World } from "diorama";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { type Inspection, plural } from "./inspection.js";
import { Link } from "./names.js";

const MOST_SHOWN = 500;

function Findings({
  inspection,
  findings,
}: {
  inspection: Inspection;
  findings: Finding[];
}): VNode {
  return (
    <ul class="findings">
      {findings
        .slice(0, MOST_SHOWN)
        .map(({ severity, code, line, column, entity, name, message, fix }, i) => (
          <li key={i} class={`card ${severity}`}>
            <small class="chip">
              {severity}: {code}
            </small>
            {line > 0 && (
              <small class="chip">
                line {line}, column {column}
              </small>
            )}
            {entity ? <Link inspection={inspection} to={entity} /> : name && <b>{name}</b>}
            <p>{message}</p>
            <p class="caption">{fix}</p>
          </li>
        ))}
      {findings.length > MOST_SHOWN && (
        <li class="caption">and {plural(findings.length - MOST_SHOWN, "other")}</li>
      )}
    </ul>
  );
}

export function Check({
  inspection,
  world,
}: {
  inspection: Inspection;
  world: World | null;
}): VNode {
  const findings = useMemo(() => world?.checkWorld(), [inspection.revision]);
  const { report } = inspection;
  return (
    <div class="sheet">
      {report && report.findings.length + report.notes.length > 0 && (
        <section aria-label="The file">
          <h3>{report.name}</h3>
          <Findings inspection={inspection} findings={report.findings} />
          <ul class="findings">
            {report.notes.map((note, i) => (
              <li key={i} class="card">
                {note}
              </li>
            ))}
          </ul>
        </section>
      )}
      {findings && (
        <section aria-label="The world">
          <h3>
            {findings.length > 0
              ? `${plural(findings.length, "finding")} in the open world`
              : "Nothing is wrong with the open world"}
          </h3>
          <Findings inspection={inspection} findings={findings} />
        </section>
      )}
    </div>
  );
}
