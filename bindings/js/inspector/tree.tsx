// The containment tree, and the search that takes its place. Only the rows in sight are drawn.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Props } from "./inspection.js";
import type { Id, Thing } from "./model.js";
import { search } from "./names.js";
import { plural } from "./words.js";

const ROW_HEIGHT = 28;
const PAGE = 10;
const DEEPEST_INDENT = 10;
const HOLDERS = ["room", "container", "supporter"];

interface Row {
  thing: Thing;
  depth: number;
  position: number;
  siblings: number;
}

const rowsOf = (things: Thing[], depth: number): Row[] =>
  things.map((thing, position) => ({ thing, depth, position, siblings: things.length }));

function byHolder(things: Thing[]): Map<Id | null, Thing[]> {
  const contents = new Map<Id | null, Thing[]>();
  for (const thing of things) {
    if (!contents.get(thing.holder)?.push(thing)) contents.set(thing.holder, [thing]);
  }
  return contents;
}

function unfold(contents: Map<Id | null, Thing[]>, open: ReadonlySet<Id>): Row[] {
  const rows: Row[] = [];
  const pending = rowsOf(contents.get(null) ?? [], 0).reverse();
  for (let row; (row = pending.pop());) {
    rows.push(row);
    if (!open.has(row.thing.id)) continue;
    for (const child of rowsOf(contents.get(row.thing.id) ?? [], row.depth + 1).reverse())
      pending.push(child);
  }
  return rows;
}

/** Adds an entity. A thing goes in the selected one, if that is a place for things, or else beside it. */
function NewEntity({ inspection, overview }: Props): VNode {
  const name = inspection.unentered.get("new entity")?.text ?? "";
  const [kind, setKind] = useState("thing");
  const chain = inspection.chain(inspection.selected).map((id) => inspection.things.get(id));
  const holder =
    chain.find((thing) => thing && HOLDERS.includes(thing.type)) ??
    chain.findLast((thing) => thing?.type !== "door");
  const add = (): void => {
    const edit = { op: "add", name: name.trim(), kind, holder: holder?.id ?? null } as const;
    void inspection.submit(edit, ["new entity"]);
  };
  return (
    <form
      class="new"
      aria-label="Add an entity"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <input
        aria-label="Name of a new entity"
        placeholder={`Add to ${holder?.name ?? "the story"}…`}
        value={name}
        onInput={({ currentTarget }) =>
          inspection.setUnentered("new entity", { text: currentTarget.value })
        }
      />
      <select
        aria-label="Kind"
        value={kind}
        onChange={({ currentTarget }) => setKind(currentTarget.value)}
      >
        {overview.kinds.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      <button aria-label="Add the entity">Add</button>
    </form>
  );
}

export function Tree({ inspection, overview }: Props): VNode {
  const { selected, revision } = inspection;
  const { things } = overview;
  const holders = inspection.chain(selected).slice(1);
  const [query, setQuery] = useState("");
  const [open, setOpen] = useState<ReadonlySet<Id>>(new Set());
  const [scrolled, setScrolled] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const wanted = query.trim();

  const contents = useMemo(() => byHolder(things), [things]);
  const rows = useMemo(
    () => (wanted ? rowsOf(search(things, wanted), 0) : unfold(contents, open)),
    [contents, open, wanted],
  );
  const at = rows.findIndex(({ thing }) => thing.id === selected);

  useLayoutEffect(() => {
    const shut = holders.filter((holder) => !open.has(holder));
    if (shut.length > 0) setOpen(new Set([...open, ...shut]));
  }, [selected, revision]);

  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const top = Math.max(at, 0) * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
    setScrolled(box.scrollTop);
  }, [at, wanted]);

  const isBranch = (id: Id): boolean => !wanted && contents.has(id);
  const toggle = (id: Id): void => {
    const next = new Set(open);
    if (!next.delete(id)) next.add(id);
    else if (holders.includes(id)) inspection.select(id);
    setOpen(next);
  };
  const goTo = (position: number): void => {
    const row = rows[Math.max(0, Math.min(position, rows.length - 1))];
    if (row) inspection.select(row.thing.id);
  };

  const onTreeKey = (event: KeyboardEvent): void => {
    const branch = selected && isBranch(selected) ? selected : null;
    const target = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + PAGE,
      PageUp: at - PAGE,
      Home: 0,
      End: rows.length,
    }[event.key];
    if (target !== undefined) goTo(target);
    else if (event.key === "ArrowRight" && branch && open.has(branch)) goTo(at + 1);
    else if (["ArrowRight", "Enter"].includes(event.key) && branch) toggle(branch);
    else if (event.key === "ArrowLeft" && branch && open.has(branch)) toggle(branch);
    else if (event.key === "ArrowLeft" && !wanted) inspection.select(holders[0] ?? selected);
    else if (event.key === "Delete" && selected && !overview.game)
      void inspection.edit({ op: "remove", id: selected });
    else if (["Escape", "Enter"].includes(event.key)) setQuery("");
    else return;
    event.preventDefault();
  };
  const onSearchKey = (event: KeyboardEvent): void => {
    if (!["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (wanted) goTo(0);
    if (event.key === "Enter" && rows.length > 0) setQuery("");
    list.current?.focus();
  };

  const first = Math.max(0, Math.floor(scrolled / ROW_HEIGHT) - PAGE);
  const inSight = rows.slice(first, first + Math.ceil(screen.height / ROW_HEIGHT) + 2 * PAGE);
  return (
    <nav aria-label="Entities">
      <input
        id="search"
        type="search"
        aria-label="Search by name"
        placeholder="Search by name  ( / )"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        onKeyDown={onSearchKey}
      />
      <p class="caption" aria-live="polite">
        {wanted
          ? plural(rows.length, "match", "matches")
          : plural(things.length, "entity", "entities")}
      </p>
      <div
        ref={list}
        id="tree"
        role="tree"
        aria-label="Containment"
        aria-activedescendant={at < 0 ? undefined : `row-${at}`}
        tabIndex={0}
        onKeyDown={onTreeKey}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      >
        <div
          role="none"
          style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
        >
          {inSight.map(({ thing: { id, name, type, holder }, depth, position, siblings }, i) => (
            <div
              key={id}
              id={`row-${first + i}`}
              role="treeitem"
              aria-level={depth + 1}
              aria-posinset={position + 1}
              aria-setsize={siblings}
              aria-selected={id === selected}
              aria-expanded={isBranch(id) ? open.has(id) : undefined}
              style={{
                height: `${ROW_HEIGHT}px`,
                paddingLeft: `${Math.min(depth, DEEPEST_INDENT) * 14}px`,
              }}
              onClick={() => inspection.select(id)}
            >
              <span class="twisty" onClick={() => isBranch(id) && toggle(id)} />
              <span class="name">{name}</span>
              <small>
                {wanted
                  ? inspection.things.get(holder ?? "")?.name
                  : id === overview.player
                    ? "player"
                    : type}
              </small>
            </div>
          ))}
        </div>
      </div>
      {!overview.game && <NewEntity inspection={inspection} overview={overview} />}
    </nav>
  );
}
