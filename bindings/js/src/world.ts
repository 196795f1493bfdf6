import { settled } from "./callbacks.js";
import { type Entity, entityOf } from "./entity.js";
import { WorldCalls } from "./generated/api.js";
import type { Turn } from "./reports.js";
import type { EntityRef } from "./types.js";
import { worldKind } from "./worlds.js";

/** What an action of the player's has besides its verb. */
export interface Move {
  thing?: EntityRef;
  other?: EntityRef;
  word?: string;
  /** The chances that come up. No others then do. */
  luck?: readonly string[];
}

/** A story world. Each C function that takes a world first is one of its methods. */
export class World extends WorldCalls implements Iterable<Entity> {
  /** Its entities as they are now, in creation order. */
  [Symbol.iterator](): Iterator<Entity> {
    return this.entities().values();
  }

  /** Gives what `body` returns. If that throws, its changes are taken back. It cannot be async. */
  transaction<T>(body: (world: World) => T): T {
    let result: T | undefined;
    this.transact((world) => {
      result = settled(body(world));
    });
    return result as T;
  }

  /** `playTurn` for the player, who with no verb waits. */
  play(verb?: string | null, { luck, ...nouns }: Move = {}): Turn {
    const waits = !verb && Object.keys(nouns).length === 0;
    const action = waits ? null : { ...nouns, verb: verb ?? "", actor: this.player };
    return this.playTurn(action, luck?.join("\n"));
  }

  /** The same entity as this world has it, given one of its origin or of another fork. */
  own(entity: Entity): Entity {
    this.checkEntity(entity);
    return entityOf(this, entity.handle);
  }
}

worldKind.make = (tenure) => new World(tenure);
