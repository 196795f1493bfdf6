// A world's entities as the page knows them. It is good until the world changes.

import type { Document, Entity, World } from "diorama";

import type { Id, Named, Thing } from "../model.js";
import { fold } from "../words.js";

/** The node of each entity that is written in a document, by the entity's ID. */
export type Nodes = ReadonlyMap<string, number>;

export function nodesOf(document: Document): Nodes {
  const entities = document.world?.entities() ?? [];
  return new Map(entities.map((entity) => [entity.id, document.node(entity)]));
}

/** Zero for the top, and for an entity that a pack or play has made. */
export const nodeOf = (id: Id | null): number => (id?.startsWith("n") ? Number(id.slice(1)) : 0);

/** The entities with a trait of a pack that the world may not use. */
export function having(world: World, pack: string, trait: string): Entity[] {
  return world.packs().includes(pack) ? world.query({ with: [`${pack}:${trait}`] }) : [];
}

export class Roster {
  readonly things: Thing[];
  readonly #byId = new Map<Id, Entity>();
  readonly #byEntity = new Map<Entity, Thing>();

  constructor(
    readonly world: World,
    nodes: Nodes,
  ) {
    const described = new Set(world.query({ with: ["core:identity"] }));
    const namesakes = new Map<string, Thing[]>();
    for (const entity of world) {
      const { id: own, name, key, type } = entity;
      const id = nodes.get(own) ? `n${nodes.get(own)}` : `e${own}`;
      const aliases = described.has(entity)
        ? (entity.get("core:identity", "aliases") as string[])
        : [];
      const thing = { id, name, label: name, key, type, aliases, holder: null };
      this.#byId.set(id, entity);
      this.#byEntity.set(entity, thing);
      const folded = fold(name);
      if (!namesakes.get(folded)?.push(thing)) namesakes.set(folded, [thing]);
    }
    for (const [entity, thing] of this.#byEntity) thing.holder = this.idOf(entity.location);
    for (const group of namesakes.values()) {
      if (group.length > 1)
        group.forEach((thing, i) => (thing.label += ` (${thing.key || i + 1})`));
    }
    this.things = [...this.#byEntity.values()];
  }

  entity(id: Id | null): Entity | null {
    return this.#byId.get(id ?? "") ?? null;
  }

  idOf(entity: Entity | null): Id | null {
    return (entity && this.#byEntity.get(entity)?.id) ?? null;
  }

  labelOf(entity: Entity): string {
    return this.#byEntity.get(entity)?.label ?? "";
  }

  readonly named = (entity: Entity): Named => {
    const { id = "", name = "" } = this.#byEntity.get(entity) ?? {};
    return { id, name };
  };

  /** By label or key. It throws for a name that several have. */
  pick(text: string): Thing | undefined {
    const wanted = fold(text.trim());
    const found =
      this.things.find(({ label }) => fold(label) === wanted) ??
      this.things.find(({ key }) => key === text.trim());
    const several = found ? [] : this.things.filter(({ name }) => fold(name) === wanted);
    if (several.length === 0) return found;
    const labels = several.slice(0, 5).map(({ label }) => label);
    throw new Error(
      `Several are called "${text.trim()}". Choose one, such as ${labels.join(" or ")}.`,
    );
  }
}
