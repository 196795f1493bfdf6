// What the Sight and Board views show.

import type { Verdict } from "diorama";

import type { BoardView, Id, SightView } from "../model.js";
import { having, type Roster } from "./roster.js";

export function why({
  reason,
  subject,
}: Pick<Verdict, "subject"> & { reason: string | null }): string {
  return [reason?.replaceAll("_", " "), subject?.exists && subject.name].filter(Boolean).join(": ");
}

const answer = (verdict: Verdict): string => (verdict.allowed ? "yes" : `no (${why(verdict)})`);

export function sightOf(roster: Roster, chosen: Id | null, selected: Id | null): SightView | null {
  const { world, named } = roster;
  const actors = [...new Set([world.player, ...having(world, "fiction", "actor")])].filter(
    (each) => each !== null,
  );
  const actor = actors.find((each) => each === roster.entity(chosen)) ?? actors[0];
  if (!actor || !world.packs().includes("fiction")) return null;
  const { place, things } = world.survey(actor);
  const reached = new Set([actor, ...world.reachable(actor)]);
  const other = roster.entity(selected);
  return {
    actors: actors.map(named),
    actor: named(actor),
    place: place && named(place),
    lit: world.isLit(actor),
    things: things.map(({ thing, depth, count, placement, scenery }) => ({
      ...named(thing),
      depth,
      marks: [
        count > 1 && `× ${count}`,
        depth > 0 && placement,
        scenery && "scenery",
        !reached.has(thing) && "out of reach",
      ].filter((mark) => mark !== false),
    })),
    selected:
      other && other !== actor
        ? {
            name: other.name,
            seen: answer(world.checkSight(actor, other)),
            reached: answer(world.checkReach(actor, other)),
          }
        : null,
  };
}

export function boardOf(roster: Roster, chosen: Id | null, selected: Id | null): BoardView | null {
  const { world, named } = roster;
  const levels = having(world, "grid", "grid");
  const level = [roster.entity(chosen), world.gridLevelOf(world.player), levels[0]].find(
    (each) => each && levels.includes(each),
  );
  if (!level) return null;
  const agents = having(world, "grid", "agent").filter((each) => world.gridLevelOf(each) === level);
  const agent = [roster.entity(selected), world.player, agents[0]].find(
    (each) => each && agents.includes(each),
  );
  const number = (field: string): number => Number(level.get("grid:grid", field));
  return {
    levels: levels.map(named),
    level: named(level),
    svg: world.gridRenderSvg(level),
    message: world.getString(level, "grid:grid", "message"),
    width: number("width"),
    height: number("height"),
    turn: number("turn"),
    score: number("score"),
    outcome: world.gridOutcomeOf(level),
    agent: roster.idOf(agent ?? null),
    carried: agent?.contents.map(named) ?? [],
    cells: Object.fromEntries(
      world.gridDrawList(level).map(({ cell, thing }) => [cell.join(), named(thing).id]),
    ),
  };
}
