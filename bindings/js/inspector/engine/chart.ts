// The map. Laying out a large one takes seconds, so the layout is kept until the ways change.

import type { Entity } from "diorama";

import type { Chart, Named } from "../model.js";
import { having, type Roster } from "./roster.js";

export class Cartographer {
  #ways = "";
  #laidOut: Chart | null = null;

  /** `rules` is the text of the story's, since they can make ways too. */
  chart(roster: Roster, rules: string): Chart | null {
    const { world } = roster;
    const rooms = having(world, "fiction", "room");
    if (rooms.length === 0) return null;
    const ways =
      rooms
        .map((room) =>
          [
            roster.idOf(room),
            room.id,
            ...["exits", "blocked"].map((field) => world.getJson(room, "fiction:room", field)),
          ].join(),
        )
        .join() + rules;
    if (!this.#laidOut || ways !== this.#ways) [this.#laidOut, this.#ways] = [layOut(roster), ways];

    const afresh = (place: Named | null): Named | null => {
      const entity = place && roster.entity(place.id);
      return entity && roster.named(entity);
    };
    const isLocked = (door: Entity | null): boolean =>
      door?.has("fiction:lockable") === true && door.get("fiction:lockable", "locked") === true;
    return {
      ...this.#laidOut,
      rooms: this.#laidOut.rooms.map((room) => {
        const entity = roster.entity(room.id);
        const region = world.getEntity(entity, "fiction:room", "region");
        return {
          ...room,
          ...afresh(room),
          dark: world.getBool(entity, "fiction:room", "dark"),
          region: region && roster.named(region),
        };
      }),
      links: this.#laidOut.links.map((link) => ({
        ...link,
        door: afresh(link.door),
        stray: afresh(link.stray),
        locked: isLocked(roster.entity(link.door?.id ?? null)),
      })),
    };
  }
}

function layOut({ world, named }: Roster): Chart {
  const { rooms, links, ...size } = world.mapLayout();
  return {
    ...size,
    rooms: rooms.map(({ entity, column, row }) => ({
      ...named(entity),
      column,
      row,
      dark: false,
      region: null,
    })),
    links: links.map((link) => ({
      ...link,
      door: link.door && named(link.door.entity),
      stray: link.stray && named(link.stray.entity),
    })),
  };
}
