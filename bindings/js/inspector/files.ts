// Files on their way into the page, and out of it.

import { DioramaError, fileInfo, importTrizbort, type WorldDef } from "diorama";

export interface Content {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export async function read(file: File): Promise<Content> {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = start[0] === 0x1f && start[1] === 0x8b;
  const stream = gzipped
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return { name: file.name.replace(/\.gz$/, ""), bytes };
}

function formatOf({ bytes }: Content): string | undefined {
  try {
    return fileInfo({ source: bytes }).format;
  } catch (error) {
    if (error instanceof DioramaError) return undefined;
    throw error;
  }
}

/** What the user has chosen, which may be a story, the files that it names, and a game of it. */
export interface Choice {
  story?: { name: string; def: WorldDef; notes: string[] } | undefined;
  progress?: Content | undefined;
}

export function sort(contents: Content[]): Choice {
  const files = contents.map((content) => ({ ...content, format: formatOf(content) }));
  const progress = files.find(({ format }) => format === "progress");
  const others = files.filter((file) => file !== progress);
  const main = others.find(({ format }) => format !== undefined) ?? others[0];
  if (!main) return { progress };
  // trizbort.io saves its maps as plain .json files.
  const isWebMap =
    main.format === undefined && /"elements"\s*:/.test(new TextDecoder().decode(main.bytes));
  if (isWebMap || /\.trizbort$/i.test(main.name)) {
    const { source, report } = importTrizbort(main.bytes);
    const notes = report.notes.map((note) => note.message);
    return { story: { name: main.name, def: { source }, notes }, progress };
  }
  const readFile = (path: string): Uint8Array => {
    const found = others.find(({ name }) => name === path.split(/[/\\]/).pop());
    if (!found) throw new DioramaError("io", `the story needs ${path}: open the two together`);
    return found.bytes;
  };
  return { story: { name: main.name, def: { file: main.name, readFile }, notes: [] }, progress };
}

export function download({ name, bytes }: Content): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
