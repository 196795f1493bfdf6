// Files on their way into the page, and out of it.

import type { Content } from "./model.js";

export async function read(file: File): Promise<Content> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.replace(/\.gz$/i, "");
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return { name, bytes };
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const parts: Uint8Array<ArrayBuffer>[] = [];
    await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
    return { name, bytes: new Uint8Array(await new Blob(parts).arrayBuffer()) };
  } catch (cause) {
    throw new Error(`${file.name} cannot be unpacked: it is cut off or damaged.`, { cause });
  }
}

export function download({ name, bytes }: Content): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
