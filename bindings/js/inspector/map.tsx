// The map, drawn from the library's layout. Only the part in sight is drawn.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { type Props, useAnswer } from "./inspection.js";
import type { Chart, ChartLink, ChartRoom, Id } from "./model.js";
import { beginPassage, Passages } from "./passages.js";
import { plural } from "./words.js";

const [CELL_WIDTH, CELL_HEIGHT] = [150, 116];
const [LEAST_ZOOM, LEAST_FIT, MOST_ZOOM] = [0.25, 0.7, 2];
/** Below this a region's name would be too small to read. */
const LEAST_FOR_REGIONS = 0.7;
const COMPASS = ["north", "east", "south", "west"];
const HEADINGS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

const pixels = ([x, y]: [number, number]): [number, number] => [
  (x + 0.5) * CELL_WIDTH,
  (y + 0.5) * CELL_HEIGHT,
];

/** The nearest room that lies that way, preferring those in line. */
function neighbour(
  rooms: ChartRoom[],
  from: ChartRoom,
  [dx, dy]: [number, number],
): ChartRoom | undefined {
  let best: [ChartRoom, number] | undefined;
  for (const room of rooms) {
    const [x, y] = [room.column - from.column, room.row - from.row];
    const ahead = x * dx + y * dy;
    const distance = ahead + 2 * Math.abs(x * dy - y * dx);
    if (ahead > 0 && distance < (best?.[1] ?? Infinity)) best = [room, distance];
  }
  return best?.[0];
}

function Passage({ link }: { link: ChartLink }): VNode {
  const { from, to, door, locked, rule } = link;
  const points = link.path.map(pixels);
  const lengths = points
    .slice(1)
    .map(([x, y], i) => Math.hypot(x - (points[i]?.[0] ?? x), y - (points[i]?.[1] ?? y)));
  const longest = lengths.indexOf(Math.max(...lengths));
  const [[ax, ay] = [0, 0], [bx, by] = [ax, ay]] = points.slice(longest);
  const words = [from.direction, to?.direction ?? ""].filter(
    (word) => !/^(north|south)?(east|west)?$/.test(word),
  );
  const elsewhere = link.stray ? `${link.stray.name}, which is no room` : link.beyond;
  const remarks = [link.stray && `to ${link.stray.name}`, rule && `by ${rule}`];
  // Between rooms that are side by side there is room for only a word on a line.
  const lines = [...(ay === by ? words : [words.join(" / ")]), ...remarks].filter(Boolean);
  const classes = [
    "passage",
    words.length > 0 && "unusual",
    rule && "ruled",
    (from.blocked || (to ? to.blocked : !elsewhere)) && "blocked",
    !to?.direction && "one-way",
  ];
  return (
    <g class={classes.filter(Boolean).join(" ")}>
      <title>
        {[from.direction, to?.direction, door?.name, elsewhere, rule && `made by the rule ${rule}`]
          .filter(Boolean)
          .join(" · ")}
      </title>
      <polyline points={points.join(" ")} />
      <g transform={`translate(${(ax + bx) / 2} ${(ay + by) / 2})`}>
        {door && (
          <rect
            class={locked ? "door locked" : "door"}
            x={-6}
            y={-6}
            width={12}
            height={12}
            rx={2}
          />
        )}
        {lines.map((line, i) => (
          <text key={i} y={13 * i + (door ? 2 - 13 * lines.length : 11 - 6.5 * lines.length)}>
            {line}
          </text>
        ))}
      </g>
    </g>
  );
}

export function MapView(props: Props): VNode {
  const { answer: layout } = useAnswer(props.inspection, (session) => session.chart());
  if (layout === undefined) return <p class="empty">Laying out the map…</p>;
  return layout ? (
    <Drawing {...props} layout={layout} />
  ) : (
    <p class="empty">This world has no rooms.</p>
  );
}

function Drawing({ inspection, overview, layout }: Props & { layout: Chart }): VNode {
  const { rooms, links, box } = layout;
  const [width, height] = [layout.columns * CELL_WIDTH, layout.rows * CELL_HEIGHT];
  const [zoom, setZoom] = useState(1);
  const [corner, setCorner] = useState<[number, number]>([0, 0]);
  const frame = useRef<HTMLDivElement>(null);
  const regions = useMemo(
    () => [...new Set(rooms.map((room) => room.region?.id))].filter(Boolean),
    [layout],
  );

  const { selected } = inspection;
  const byId = useMemo(() => new Map(rooms.map((room) => [room.id, room])), [layout]);
  const roomOf = (id: Id | null): ChartRoom | undefined =>
    inspection
      .chain(id)
      .map((each) => byId.get(each))
      .find(Boolean);
  const [current, playerRoom] = [roomOf(selected), roomOf(overview.player)];
  // A new room is on the map a moment later. Its form must not go meanwhile, and drop the focus.
  const chosen = inspection.things.get(selected ?? "");
  const origin = current ?? (chosen?.type === "room" ? chosen : undefined);
  const editing = !overview.game;
  const ways = useMemo(() => {
    const position = current ? rooms.indexOf(current) : -1;
    const ends = links.flatMap(({ from, to, rule }) => (rule ? [] : [from, to]));
    return ends.flatMap((end) => (end?.room === position && end.direction ? [end.direction] : []));
  }, [current]);

  useLayoutEffect(() => {
    const { clientWidth = width, clientHeight = height } = frame.current ?? {};
    setZoom(
      Math.max(LEAST_FIT, Math.min(1, (clientWidth - 8) / width, (clientHeight - 8) / height)),
    );
  }, []);
  const centreOn = (room: ChartRoom | undefined): void => {
    const view = frame.current;
    if (!view || !room) return;
    const [x, y] = pixels([room.column, room.row]);
    const [left, top] = [x * zoom - view.clientWidth / 2, y * zoom - view.clientHeight / 2];
    const offCentre = Math.max(
      Math.abs(left - view.scrollLeft) / view.clientWidth,
      Math.abs(top - view.scrollTop) / view.clientHeight,
    );
    if (offCentre > 0.4) view.scrollTo(left, top);
    setCorner([view.scrollLeft, view.scrollTop]);
  };
  useLayoutEffect(() => centreOn(current), [current?.id, current?.column, current?.row, zoom]);
  useLayoutEffect(() => void (editing || centreOn(playerRoom)), [playerRoom?.id]);

  const zoomBy = (factor: number): void =>
    setZoom(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor)));
  const onKeyDown = (event: KeyboardEvent): void => {
    const heading = HEADINGS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (heading)
      inspection.select((current ? neighbour(rooms, current, heading) : rooms[0])?.id ?? selected);
    else if (event.key === "Delete" && editing && current && current.id === selected)
      void inspection.edit({ op: "remove", id: current.id });
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  };

  const spans = (along: number[], from: number, extent: number, cell: number): boolean =>
    Math.max(...along) > from / zoom / cell - 3 &&
    Math.min(...along) < (from + extent) / zoom / cell + 2;
  const inSight = (cells: [number, number][]): boolean =>
    spans(
      cells.map(([x]) => x),
      corner[0],
      screen.width,
      CELL_WIDTH,
    ) &&
    spans(
      cells.map(([, y]) => y),
      corner[1],
      screen.height,
      CELL_HEIGHT,
    );
  const [linksInSight, roomsInSight] = useMemo(
    () =>
      [
        links.filter(({ path }) => inSight(path)),
        rooms.filter(({ column, row }) => inSight([[column, row]])),
      ] as const,
    [layout, corner, zoom],
  );
  const [boxWidth, boxHeight] = [box[0] * CELL_WIDTH, box[1] * CELL_HEIGHT];

  return (
    <>
      <div class="bar">
        <span class="caption">
          {plural(rooms.length, "room")}. The arrow keys go from room to room.
        </span>
        <button aria-label="Zoom out" onClick={() => zoomBy(0.8)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(1.25)}>
          +
        </button>
      </div>
      <div
        ref={frame}
        class="map"
        role="listbox"
        aria-label="Map"
        aria-activedescendant={current && `room-${current.id}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) =>
          setCorner([currentTarget.scrollLeft, currentTarget.scrollTop])
        }
      >
        <div
          class="chart"
          role="none"
          style={{ width: `${width * zoom}px`, height: `${height * zoom}px`, "--zoom": zoom }}
        >
          <svg aria-hidden viewBox={`0 0 ${width} ${height}`}>
            <marker
              id="arrow"
              viewBox="0 0 10 10"
              refX={10}
              refY={5}
              markerWidth={6}
              markerHeight={6}
              orient="auto"
            >
              <path d="M0 0 10 5 0 10Z" />
            </marker>
            {linksInSight.map((link, i) => (
              <Passage key={i} link={link} />
            ))}
          </svg>
          {roomsInSight.map((room) => {
            const { id, region } = room;
            const [x, y] = pixels([room.column, room.row]);
            const place = {
              left: `${(x - boxWidth / 2) * zoom}px`,
              top: `${(y - boxHeight / 2) * zoom}px`,
              width: `${boxWidth * zoom}px`,
              height: `${boxHeight * zoom}px`,
            };
            return (
              <div
                key={id}
                id={`room-${id}`}
                role="option"
                aria-selected={room === current}
                title={[room.name, region?.name, room.dark && "dark"].filter(Boolean).join(" · ")}
                class={[
                  "room",
                  room.dark && "dark",
                  region && "regional",
                  room === playerRoom && "player",
                ]
                  .filter(Boolean)
                  .join(" ")}
                style={{ ...place, "--hue": (regions.indexOf(region?.id) * 137 + 40) % 360 }}
                onClick={() => inspection.select(id)}
              >
                <span>{room.name}</span>
                {region && zoom >= LEAST_FOR_REGIONS && <small>{region.name}</small>}
                {/* Only for the pointer: the form below takes a direction from the keyboard. */}
                {editing &&
                  room === current &&
                  COMPASS.filter((each) => !ways.includes(each)).map((direction) => (
                    <i
                      key={direction}
                      class={`handle ${direction}`}
                      aria-hidden
                      title={`Add a way ${direction}`}
                      onClick={() => beginPassage(inspection, direction)}
                    />
                  ))}
              </div>
            );
          })}
        </div>
      </div>
      {editing && origin && (
        <Passages inspection={inspection} overview={overview} ways={ways} room={origin} />
      )}
    </>
  );
}
