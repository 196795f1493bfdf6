// The parts of the inspector that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { tsImport } from "tsx/esm/api";

const { textOf, withText } = await tsImport("../inspector/engine/text.ts", import.meta.url);

test("an edit of the text keeps the file's encoding and each of its line breaks", () => {
  const encodings = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  ];
  for (const encode of encodings) {
    const bytes = encode("é\r\n😀\nc\r\n");
    assert.equal(textOf(bytes), "é\n😀\nc\n");
    assert.deepEqual(Buffer.from(withText(bytes, "é\n😁\nb\nc\n")), encode("é\r\n😁\r\nb\nc\r\n"));
  }
});
