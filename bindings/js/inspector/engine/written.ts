// Reading what an author wrote.

import { DioramaError, type Document } from "diorama";
import { parse } from "jsonc-parser";

export type Written = null | boolean | number | string | Written[] | WrittenMap;
export interface WrittenMap {
  [member: string]: Written;
}

export const isMap = (value: Written | undefined): value is WrittenMap =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The path one step further on. */
export const below = (path: string, step: string | number): string =>
  `${path}/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** Undefined if nothing is written there. */
export function textAt(document: Document, node: number, path: string): string | undefined {
  try {
    return document.get(node, path);
  } catch (error) {
    if (error instanceof DioramaError && error.code === "not_found") return undefined;
    throw error;
  }
}

export function writtenAt(document: Document, node: number, path: string): Written | undefined {
  return parse(textAt(document, node, path) ?? "", [], { allowTrailingComma: true }) as
    Written | undefined;
}

/** On one line, spaced as authors write it. */
export const spaced = (value: Written): string =>
  JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
