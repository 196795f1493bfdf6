// One call of the C API: its scratch memory, the resources that it uses and the callbacks that it
// was given.

import { DioramaError, lastError, wrongType } from "./errors.js";
import { raw, requireLoaded } from "./module.js";
import { type Kind, Resource, type Tenure } from "./resource.js";
import type { World } from "./world.js";

/** The callbacks of one call, by the name of their parameter. C knows them by one `user` number. */
export type Hooks = Map<string, unknown>;

// Resources hold their hooks, and this table must not: a hook often holds its world in turn.
const hooksByUser = new Map<number, Hooks | WeakRef<Hooks>>();
const collected = new FinalizationRegistry<number>((user) => hooksByUser.delete(user));
let lastUser = 0;

export function hooksOf(user: number): Hooks | undefined {
  const found = hooksByUser.get(user);
  return found instanceof WeakRef ? found.deref() : found;
}

let forget: number | undefined;

/** Has the hooks emptied once the library is done with them. */
function forgetOnRelease(user: number): void {
  forget ??= raw.addFunction((released: number) => {
    hooksOf(released)?.clear();
    hooksByUser.delete(released);
  }, "vi");
  raw.dio_on_release(forget, user);
}

export class Call {
  static current: Call | undefined;

  readonly outer = Call.current;
  readonly depth: number = this.outer ? this.outer.depth + 1 : 0;
  /** The world that its entities are of. */
  world: World | null = null;
  /** What its callbacks have thrown. */
  readonly thrown: unknown[] = [];
  /** Its scratch memory, which whoever runs it must `release`. */
  readonly blocks: number[] = [];
  /** Zero unless it was given a callback. */
  user = 0;

  #hooks: Hooks | undefined;
  #lentHooks: Set<Hooks> | undefined;
  readonly #used: Resource[] = [];
  readonly #changed: Resource[] = [];
  readonly #made: Resource[] = [];
  readonly #finishers: (() => void)[] = [];
  readonly #cleanups: (() => void)[] = [];

  /** Zeroed memory, good until the call is released. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? raw.malloc(size || 1) : 0;
    if (address === 0) throw new DioramaError("out_of_memory", "out of memory");
    this.blocks.push(address);
    raw.memory().fill(0, address, address + size);
    return address;
  }

  /** A copy with a NUL after it. */
  copy(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length + 1);
    raw.memory().set(bytes, address);
    return address;
  }

  /** Runs once the call has given its result, if it has one. */
  onSuccess(finish: () => void): void {
    this.#finishers.push(finish);
  }

  onEnd(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  check(status: number): void {
    if (status !== 0) throw lastError();
  }

  /** The address of an argument. */
  use(kind: Kind, resource: unknown, changes: boolean): number {
    if (!(resource instanceof Resource) || resource.tenure.kind !== kind) {
      throw wrongType(`a ${kind.noun}`, resource);
    }
    const { address, tenure } = resource;
    if (address === 0) {
      const fate = tenure.owned ? "has been disposed of" : "was only lent, and has been taken back";
      throw new DioramaError("bad_request", `this ${kind.noun} ${fate}`);
    }
    if (changes && tenure.readOnly) {
      throw new DioramaError("bad_request", `this ${kind.noun} can only be read`);
    }
    tenure.uses += 1;
    this.#used.push(resource);
    if (changes) this.#changed.push(resource);
    return address;
  }

  /** Takes an output into the caller's ownership. */
  adopt<T extends Resource>(kind: Kind<T>, address: number): T {
    const made = kind.make(owning(kind, address));
    this.#made.push(made);
    return made;
  }

  /** The argument at that address of this call or of one around it. */
  argumentAt(address: number): Resource | undefined {
    return this.#used.find((used) => used.address === address) ?? this.outer?.argumentAt(address);
  }

  /** For a world that the library made and hands to a callback, which may add rules to it. */
  get lentHooks(): Set<Hooks> {
    return (this.#lentHooks ??= new Set(this.#used.flatMap((used) => [...used.tenure.hooks])));
  }

  addHook(name: string, hook: unknown): void {
    if (!this.#hooks) {
      do lastUser = (lastUser % 0x7fffffff) + 1;
      while (hooksByUser.has(lastUser));
      this.user = lastUser;
      hooksByUser.set(this.user, (this.#hooks = new Map()));
    }
    this.#hooks.set(name, hook);
  }

  run<T>(body: (call: Call) => T): T {
    Call.current = this;
    let succeeded = false;
    try {
      const result = body(this);
      succeeded = true;
      for (const finish of this.#finishers) finish();
      if (this.thrown.length === 0) return result;
    } catch (error) {
      // Otherwise this is the library's report of what a callback threw.
      if (this.thrown.length === 0) this.thrown.push(error);
    } finally {
      Call.current = this.outer;
      for (const cleanup of this.#cleanups) cleanup();
      for (const used of this.#used) used.tenure.uses -= 1;
      this.#shareHooks(succeeded);
    }
    for (const made of this.#made) made.dispose();
    const { thrown } = this;
    throw thrown.length === 1 ? thrown[0] : new AggregateError(thrown, "several callbacks threw");
  }

  // Whatever a call makes or changes may now hold any callback that its arguments held.
  #shareHooks(succeeded: boolean): void {
    const hooks = this.#hooks;
    if (hooks) forgetOnRelease(this.user);
    if (hooks?.size) {
      hooksByUser.set(this.user, new WeakRef(hooks));
      collected.register(hooks, this.user);
    }
    if (!succeeded) return;
    const heirs = [
      ...(this.#lentHooks ? this.#used.slice(0, 1) : []),
      ...this.#changed,
      ...this.#made,
    ];
    for (const { tenure: heir } of heirs) {
      if (hooks?.size) {
        for (const each of heir.hooks) if (each.size === 0) heir.hooks.delete(each);
        heir.hooks.add(hooks);
      }
      for (const source of [this.#lentHooks, ...this.#used.map((used) => used.tenure.hooks)]) {
        if (source !== heir.hooks) source?.forEach((each) => each.size && heir.hooks.add(each));
      }
    }
  }
}

function owning(kind: Kind, address: number): Tenure {
  return { kind, owned: true, readOnly: false, address: () => address, hooks: new Set(), uses: 0 };
}

export function release(blocks: number[]): void {
  for (const block of blocks) raw.free(block);
}

export function call<T>(body: (call: Call) => T): T {
  requireLoaded();
  const made = new Call();
  try {
    return made.run(body);
  } finally {
    release(made.blocks);
  }
}
