// The map's layout. That of a large world takes seconds, so it is kept until an edit bears on it.

import type { Change, Entity, MapLayout, World } from "diorama";

export class MapCache {
  #layout: MapLayout | null = null;
  /** A fork of the world as it was when the layout was last known to be right. */
  #surveyed: World | null = null;
  /** The handles of the rooms, regions, doors and strays that it names. */
  #named = new Set<bigint>();

  constructor(readonly world: World) {}

  /** Null for a world without the pack that has rooms. */
  layout(): MapLayout | null {
    const { world } = this;
    if (this.#surveyed?.diff(world).some((change) => this.#bearsOnIt(change)) ?? true) {
      this.#layout = world.packs().includes("fiction") ? world.mapLayout() : null;
      const { rooms = [], links = [] } = this.#layout ?? {};
      const places = [
        ...rooms.flatMap((room) => [room, room.region]),
        ...links.flatMap((link) => [link.door, link.stray]),
      ];
      this.#named = new Set(places.flatMap((place) => (place ? [place.entity.handle] : [])));
    }
    this.dispose();
    this.#surveyed = world.fork();
    return this.#layout;
  }

  dispose(): void {
    this.#surveyed?.dispose();
  }

  #bearsOnIt({ kind, entity, trait, path }: Change): boolean {
    if (!entity) return kind === "definitions";
    if (kind === "moved" || !(this.#named.has(entity.handle) || this.#isRoom(entity))) return false;
    if (!trait || this.#surveyed?.name(entity) !== this.world.name(entity)) return true;
    // A change has a trait's short name, unless the story has taken that.
    return trait === "core:entity" ? path === "key" : /^(fiction:)?(room|lockable)$/.test(trait);
  }

  #isRoom(entity: Entity): boolean {
    return (
      this.#layout !== null && this.world.exists(entity) && this.world.has(entity, "fiction:room")
    );
  }
}
