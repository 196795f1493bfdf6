// Tells chosen files apart, and makes the sources of new stories.

import {
  DioramaError,
  fileInfo,
  importTrizbort,
  starterStory,
  World,
  type WorldDef,
} from "diorama";

import type { Content, Story } from "../model.js";
import { textOf } from "./text.js";

export const stemOf = (name: string): string =>
  name.replace(/(\.(world|save|json|trizbort))+$/i, "");

export const sourceFile = (stem: string, text: string): Content => ({
  name: `${stem}.world.json`,
  bytes: new TextEncoder().encode(text),
});

/** A browser knows no folders, so a path finds the chosen file of that name. */
export const fileAt = ({ main, packs }: Story, path: string): Content | undefined =>
  [main, ...packs].find(({ name }) => name === path.split(/[/\\]/).pop());

export const needs = (path: string): string => `the story needs ${path}: open the two together`;

/** `missing` stands in for a file that was not chosen. Without it, that is an error. */
export function defOf(story: Story, missing?: Uint8Array): WorldDef {
  const readFile = (path: string): Uint8Array => {
    const bytes = fileAt(story, path)?.bytes ?? missing;
    if (!bytes) throw new DioramaError("io", needs(path));
    return bytes;
  };
  return { file: story.main.name, readFile };
}

function formatOf({ name, bytes }: Content): string {
  if (/\.trizbort$/i.test(name)) return "map";
  try {
    return fileInfo({ source: bytes }).format;
  } catch (error) {
    if (!(error instanceof DioramaError)) throw error;
    const text = textOf(bytes);
    if (text.includes("\0")) return "binary";
    if (/"diorama"\s*:/.test(text)) return "source";
    // trizbort.io saves its maps as plain .json files.
    if (/"elements"\s*:/.test(text)) return "map";
    // Any other text is taken for a source that needs mending.
    return /"diorama_pack"\s*:/.test(text) ? "pack" : "source";
  }
}

/** What the user has chosen, which may be a story, the files that it names, and a game of it. */
export interface Choice {
  story?: Story & { isSource: boolean; notes: string[] };
  progress?: Content | undefined;
}

export function sort(contents: Content[]): Choice {
  const files = contents.map((content) => ({ ...content, format: formatOf(content) }));
  const only = (what: string, among: typeof files): (typeof files)[number] | undefined => {
    if (among.length < 2) return among[0];
    throw new Error(`Choose one ${what} at a time: ${among.map(({ name }) => name).join(" or ")}.`);
  };
  const packs = files.filter(({ format }) => format === "pack");
  const progress = only(
    "saved game",
    files.filter(({ format }) => format === "progress"),
  );
  const main = only(
    "story",
    files.filter((file) => file !== progress && !packs.includes(file)),
  );
  if (!main && packs[0])
    throw new Error(`${packs[0].name} is a pack: choose it together with its story.`);
  if (!main) return { progress };
  if (main.format === "map") {
    const { source, report } = importTrizbort(main.bytes);
    const notes = report.notes.map((note) => note.message);
    return {
      story: { main: sourceFile(stemOf(main.name), source), packs, isSource: true, notes },
      progress,
    };
  }
  // The library says best what such a file is.
  if (main.format === "binary") World.open(defOf({ main, packs })).dispose();
  return { story: { main, packs, isSource: main.format === "source", notes: [] }, progress };
}

/** The library's starter story, or else one room with the player in it. */
export function newStory(title: string, furnished: boolean): Content {
  const starter = starterStory(title || (furnished ? null : "Untitled"));
  const { story } = fileInfo({ source: starter });
  const bare = `{
  "diorama": 1,
  "story": ${JSON.stringify(story.id)},
  "title": ${JSON.stringify(story.title)},
  "edition": "1",
  "player": "you",
  "goal": [
  ],
  "rules": [
  ],
  "entities": [
    {"key": "start", "name": "Start", "type": "room", "traits": {"room": {}},
     "contents": [
       {"key": "you", "name": "yourself", "type": "actor", "traits": {"actor": {}}}]}
  ]
}
`;
  const stem =
    story.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "story";
  return sourceFile(stem, furnished ? starter : bare);
}
