// A file's bytes as an editor's text, and back. The encoding and the line breaks stay as they were.

import { difference } from "../words.js";

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function strictly(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** With its byte-order mark. */
function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  if (encoding !== "utf-8") return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // The library refuses a file that is not UTF-8. Often only a pasted word is not, so each run of
  // accents is read on its own, and they all survive the edit that mends the file.
  return (
    strictly(bytes) ??
    new TextDecoder("windows-1252")
      .decode(bytes)
      .replace(
        /\P{ASCII}+/gu,
        (run, at: number) => strictly(bytes.subarray(at, at + run.length)) ?? run,
      )
  );
}

function encode(text: string, encoding: string): Uint8Array<ArrayBuffer> {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const units = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++)
    units.setUint16(i * 2, text.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(units.buffer);
}

const plain = (raw: string): string => raw.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

export const textOf = (bytes: Uint8Array): string => plain(decode(bytes));

/** The bytes whose `textOf` is `text`, and which differ from these as little as they can. */
export function withText(bytes: Uint8Array, text: string): Uint8Array<ArrayBuffer> {
  const raw = decode(bytes);
  const { from, to, insert } = difference(plain(raw), text);
  const past = (start: number, count: number): number => {
    for (; count > 0; count--) start += raw.startsWith("\r\n", start) ? 2 : 1;
    return start;
  };
  const begin = past(raw.startsWith("\uFEFF") ? 1 : 0, from);
  const inserted = insert.replaceAll("\n", /\r\n?|\n/.exec(raw)?.[0] ?? "\n");
  return encode(
    raw.slice(0, begin) + inserted + raw.slice(past(begin, to - from)),
    encodingOf(bytes),
  );
}
