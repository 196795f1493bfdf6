// Sources with changes that have not been downloaded, kept in the browser.

import { createStore, del, set, type UseStore, values } from "idb-keyval";

import type { Story } from "./model.js";

export interface Draft {
  /** One for each opening of a story, so that two tabs never write over each other. */
  id: string;
  title: string;
  at: number;
  opened: Story;
  bytes: Uint8Array<ArrayBuffer>;
}

let made: UseStore | undefined;
const store = (): UseStore => (made ??= createStore("diorama-inspector", "drafts"));

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const keepDraft = (draft: Draft): Promise<void> => set(draft.id, draft, store());
export const dropDraft = (id: string): Promise<void> => del(id, store());

/** The latest first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values<Draft>(store())).sort((a, b) => b.at - a.at);
}
