// The whole C API is within reach. The list of functions is read here, apart from the generator.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import * as diorama from "diorama";

import { manor, project, scratch } from "./support.js";

const { raw, DioramaError } = diorama;
const headers = project("include/diorama/c");
const declared = readdirSync(headers)
  .flatMap((name) => [
    ...readFileSync(`${headers}/${name}`, "utf8").matchAll(/^DIO_API [^(]*?(dio_\w+)\(/gm),
  ])
  .map((found) => found[1]);
const homes = JSON.parse(readFileSync(project("bindings/js/src/generated/homes.json")));

test("raw has exactly the functions of the headers", () => {
  assert.ok(declared.includes("dio_move"));
  assert.deepEqual(
    Object.keys(raw)
      .filter((name) => name.startsWith("dio_"))
      .sort(),
    declared.toSorted(),
  );
});

test("only those for memory, errors and values have no method", () => {
  const housed = new Set(homes.map((home) => home.function));
  const plumbing = /_(free|init)$|^dio_(value|error|actions)_|^dio_(fail|status_name|on_release)$/;
  assert.deepEqual(
    declared.filter((name) => !housed.has(name) && !plumbing.test(name)),
    [],
  );
});

const RESOURCES = {
  World: manor,
  Pack: () => diorama.Pack.new("sample", "1"),
  Document: () => diorama.Document.open({ file: project("fixtures/manor.world.json") }),
  Zone: () => diorama.Zone.new("sample", 1),
  Inbox: () => diorama.Inbox.new(),
  Reloader: () => manor().reloaderNew(),
  // This build cannot make one, and the library never reads it.
  Store: () => {
    throw new DioramaError("unsupported", "no store");
  },
};

function sample(type) {
  const plain = {
    string: "x",
    EntityRef: "lamp",
    Bytes: "{}",
    Json: {},
    Value: [1],
    boolean: true,
    number: 1,
    Node: 0,
    Trait: 0n,
    Field: 0n,
    FeedCursor: { feed: 0n, position: 0n },
  };
  const table = diorama[type.replace(/\B[A-Z]/g, "_$&").toUpperCase()];
  if (type in plain) return plain[type];
  if (type in RESOURCES) return RESOURCES[type]();
  if (type.startsWith("readonly ")) return [sample(type.slice("readonly ".length, -2))];
  if (type.endsWith("Fn")) return () => undefined;
  return table ? Object.keys(table)[0] : {};
}

test("each method calls its function, and gives a result or the library's own error", (t) => {
  const origin = process.cwd();
  t.after(() => process.chdir(origin));
  process.chdir(scratch(t));
  const unreached = homes.filter(({ function: name, owner, kind, name: member, parameters }) => {
    const spy = t.mock.method(raw, name);
    try {
      const holder =
        kind === "function" ? diorama : kind === "static" ? diorama[owner] : RESOURCES[owner]();
      if (kind === "property") assert.notEqual(holder[member], undefined, name);
      else holder[member](...parameters.map(({ type }) => sample(type.split(" | ")[0])));
    } catch (error) {
      assert.ok(
        error instanceof DioramaError && error.code !== "corrupt",
        `${name}: ${error.stack}`,
      );
    }
    spy.mock.restore();
    return spy.mock.callCount() === 0;
  });
  const needingAStore = homes.filter(
    ({ owner, kind, parameters }) =>
      (owner === "Store" && kind !== "static") || parameters.some(({ type }) => type === "Store"),
  );
  assert.deepEqual(unreached, needingAStore);
});
