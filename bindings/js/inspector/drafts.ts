// Sources that have been edited, kept in the browser. Every tab sees them all.

import { createStore, get, keys, promisifyRequest, set, type UseStore, values } from "idb-keyval";

import type { Story, Work } from "./model.js";

export interface Draft extends Work {
  /** One for each opening of a story, so that two tabs never write over each other. */
  id: string;
  title: string;
  at: number;
  opened: Story;
}

/** A page cannot tell whether a download was cancelled, so this many outlast theirs. */
const MOST_DOWNLOADED = 5;

let made: UseStore | undefined;
const store = (): UseStore => (made ??= createStore("diorama-inspector", "drafts"));

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const findDraft = (id: string): Promise<Draft | undefined> => get(id, store());
export const hasDraft = async (id: string): Promise<boolean> => (await keys(store())).includes(id);

export async function keepDraft(draft: Draft): Promise<void> {
  await set(draft.id, draft, store());
  if (!draft.downloaded) return;
  const downloaded = (await listDrafts()).filter((each) => each.downloaded);
  for (const { id, at } of downloaded.slice(MOST_DOWNLOADED)) await dropDraft(id, at);
}

/** With `at`, only if no tab has written it since. */
export function dropDraft(id: string, at?: number): Promise<void> {
  return store()("readwrite", (drafts) => {
    const request = drafts.get(id) as IDBRequest<Draft | undefined>;
    request.onsuccess = () => {
      if (at === undefined || request.result?.at === at) drafts.delete(id);
    };
    return promisifyRequest(drafts.transaction);
  });
}

/** The latest first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values<Draft>(store())).sort((a, b) => b.at - a.at);
}
