// Each of the page's edits, as calls on a document. The caller puts a transaction around them.

import {
  directionWord,
  type Document,
  type Entity,
  type Finding,
  oppositeDirection,
  type World,
} from "diorama";

import { merged } from "../changes.js";
import type { Edit, Id, Passage, Target } from "../model.js";
import { nodeOf, type Roster } from "./roster.js";
import { textOf, withText } from "./text.js";
import { below, spaced, textAt, type WrittenMap } from "./written.js";

/** What can be added, besides an instance of a prototype. */
export const KINDS: Record<string, WrittenMap> = {
  thing: { type: "item" },
  room: { type: "room", traits: { room: {} } },
  container: { type: "container", traits: { container: {}, openable: {} } },
  supporter: { type: "supporter", traits: { supporter: {}, fixed: {} } },
  person: { type: "actor", traits: { actor: {} } },
  door: { type: "door", traits: { door: {}, openable: {} } },
  region: { traits: { region: {} } },
};
const NEVER_HELD = ["room", "door", "region"];

export interface Outcome {
  label: string;
  select?: Id | null;
}

const errorsOf = (document: Document): Finding[] =>
  document.findings().filter(({ severity }) => severity === "error");

export class Editor {
  /** `roster` is of the document as it is before the edit. */
  constructor(
    readonly document: Document,
    readonly roster: Roster | null,
  ) {}

  apply(edit: Edit): Outcome {
    const { document } = this;
    switch (edit.op) {
      case "replace": {
        const bytes = document.saveMemory();
        document.replace(withText(bytes, merged(edit.base, textOf(bytes), edit.text)));
        return { label: "edit the text" };
      }
      case "keys":
        document.addKeys();
        return { label: "give everything a key" };
      case "add": {
        const holder = NEVER_HELD.includes(edit.kind) ? 0 : nodeOf(edit.holder);
        return { label: `add ${edit.name}`, select: `n${this.#add(edit.name, edit.kind, holder)}` };
      }
      case "remove": {
        const { name, location } = this.#entity(edit.id);
        const select = this.roster?.idOf(location) ?? null;
        document.remove(this.#node(edit.id));
        return { label: `remove ${name}`, select };
      }
      case "connect":
        return this.#strictly(() => this.#connect(edit));
      case "disconnect":
        return this.#disconnect(edit.from, edit.direction);
      case "write": {
        const { target, text } = edit;
        const of = target.on ? ` of ${this.#entity(target.on).name}` : "";
        const write = (): void => this.#write(target, text);
        if (target.lenient) write();
        else this.#strictly(write);
        const verb = target.as === "erase" ? "remove" : "set";
        return { label: `${verb} ${target.label}${of}` };
      }
    }
  }

  /** A form shows the world, which leaves out what is wrong. So a wrong value is refused. */
  #strictly<T>(change: () => T): T {
    const before = errorsOf(this.document).map(({ message }) => message);
    const result = change();
    const after = errorsOf(this.document);
    const fresh = after.find(({ message }) => !before.includes(message));
    if (fresh && after.length > before.length) throw new Error(fresh.message);
    return result;
  }

  get #world(): World {
    const { world } = this.document;
    if (!world) throw new Error("The text is not a source yet: mend it first.");
    return world;
  }

  #entity(id: Id): Entity {
    const entity = this.roster?.entity(id);
    if (!entity) throw new Error("That is no longer in the story.");
    return entity;
  }

  #node(id: Id | null): number {
    if (id && !nodeOf(id))
      throw new Error("That is made by a pack, and is not written in the source.");
    return nodeOf(id);
  }

  #pick(text: string): Id {
    const thing = this.roster?.pick(text);
    if (!thing) throw new Error(`Nothing is called "${text.trim()}".`);
    return thing.id;
  }

  #add(name: string, kind: string, holder: number): number {
    const made = Object.hasOwn(KINDS, kind) ? KINDS[kind] : { proto: kind };
    if (!name && !made?.proto) throw new Error("Give it a name.");
    return this.document.add(spaced({ ...(name && { name }), ...made }), holder, 0);
  }

  #connect({ from, direction, to, door, back, oneWay }: Passage): Outcome {
    if (!to.trim()) throw new Error("Name the room that it leads to.");
    const label = `connect ${this.#entity(from).name} to ${to}`;
    const foundOrMade = (text: string, kind: string): number => {
      const thing = this.roster?.pick(text);
      return thing ? this.#node(thing.id) : this.#add(text.trim(), kind, 0);
    };
    const [room, gate] = [foundOrMade(to, "room"), door.trim() ? foundOrMade(door, "door") : 0];
    this.document.connect(this.#node(from), direction, room, gate, oneWay, back.trim() || null);
    return { label, select: `n${room}` };
  }

  /** Takes away the exit, the way back, and a door that nothing else leads through. */
  #disconnect(from: Id, direction: string): Outcome {
    const { document } = this;
    const room = this.#entity(from);
    const label = `remove the way ${direction} from ${room.name}`;
    const { to, door, proto } = this.#world.wayFrom(room, direction);
    // The map also draws a direction that is only blocked.
    if (!to && !proto) {
      this.#erase(this.#node(from), below("traits/room/blocked", direction));
      return { label };
    }
    const ways = to?.has("fiction:room") ? Object.keys(to.get("fiction:room", "exits") ?? {}) : [];
    const backs = ways.filter((word) => {
      const way = this.#world.wayFrom(to, word);
      return way.to === room && way.door === door && to !== room;
    });
    const opposite = oppositeDirection(direction);
    const back = backs.length === 1 ? backs[0] : backs.find((word) => word === opposite);
    const [far, gate] = [document.node(to), door?.has("fiction:door") ? document.node(door) : 0];
    this.#erase(this.#node(from), below("traits/room/exits", directionWord(direction)));
    if (back && far) this.#erase(far, below("traits/room/exits", back));
    if (gate && this.#world.referencesTo(document.entity(gate)).length === 0) document.remove(gate);
    return { label };
  }

  #erase(node: number, path: string): void {
    // An item that is only inherited is not there to erase until a write has copied its list.
    if (textAt(this.document, node, path) === undefined) this.document.set(node, path, "null");
    this.document.erase(node, path);
  }

  #write({ on, path, as, blank }: Target, text: string): void {
    const { document } = this;
    const node = this.#node(on);
    const word = text.trim();
    switch (as) {
      case "text":
        return document.set(node, path, JSON.stringify(text));
      case "json":
        return word ? document.set(node, path, word) : this.#erase(node, path);
      case "erase":
        return this.#erase(node, path);
      case "key":
        return document.setKey(node, word);
      case "location":
        return document.move(node, word ? this.#node(this.#pick(word)) : 0, 0);
      case "definition":
        return document.renameDefinition(path, word);
      case "member":
        if (!word) throw new Error("Give it a name.");
        if (textAt(document, node, below(path, word)) !== undefined)
          throw new Error(`There is a "${word}" already.`);
        return document.set(node, below(path, word), blank ?? "null");
      case "trait":
        return this.#attach(node, word);
      case "entity":
        if (word) return document.set(node, path, this.#reference(word));
        return blank ? document.set(node, path, blank) : this.#erase(node, path);
    }
  }

  #reference(text: string): string {
    // A rule's pronoun.
    if (text.startsWith("$") && !this.roster?.pick(text)) return JSON.stringify(text);
    const id = this.#pick(text);
    return JSON.stringify(nodeOf(id) ? this.document.reference(nodeOf(id)) : this.#entity(id).name);
  }

  /** With the traits that it requires. */
  #attach(node: number, trait: string): void {
    const world = this.#world;
    const wanted = new Set([trait]);
    for (const each of wanted) {
      for (const required of world.traitInfo(world.resolveTrait(each)).requires)
        wanted.add(world.traitName(world.resolveTrait(required)));
    }
    const entity = this.document.entity(node);
    const missing = [...wanted].filter((each) => !entity?.has(each));
    for (const each of missing.reverse()) this.document.set(node, below("traits", each), "{}");
  }
}
