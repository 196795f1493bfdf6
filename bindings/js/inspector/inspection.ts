// What the page knows: an overview of the open story, the selection and the latest news. Commands
// go to the session's worker one at a time, in the order in which they were given.

import type { Remote } from "comlink";
import { useEffect, useState } from "preact/hooks";

import { type Draft, dropDraft, findDraft, hasDraft, keepDraft, newDraftId } from "./drafts.js";
import type { News, Session } from "./engine/session.js";
import { download, read } from "./files.js";
import type { Content, Edit, Id, Overview, Route, Thing } from "./model.js";
import { Searches } from "./searches.js";
import { messageOf } from "./words.js";

export type View = "Map" | "Board" | "Story" | "Text" | "Sight" | "Explore" | "Check";

/** Text that has been typed into a control, and not yet entered. */
export interface Typing {
  edit: Edit;
  /** Enters it, and says whether it was accepted. */
  finish(): Promise<boolean>;
  abandon(): void;
}

/** Text that is not on its way into the source: it was refused, or its form is not complete. */
export interface Unentered {
  text: string;
  objection?: string;
  /** The entity whose form it is in. */
  on?: Id | null;
}

const DRAFT_DELAY = 300;
const GAME_ENDS = "The game that you are playing will end.";

export class Inspection {
  overview: Overview | null = null;
  things = new Map<Id, Thing>();
  view: View = "Map";
  /** The first screen is shown, though a story may be open behind it. */
  atHome = true;
  news = { text: "", failed: false };
  /** What the worker is doing. */
  busy = "";
  /** Whether all that is unsaved is in a draft. */
  keeping: "kept" | "due" | "failed" = "kept";
  /** The story may be about to be replaced, so it takes no edits. */
  isOpening = false;
  /** Counts the stories that have been opened. */
  opening = 0;
  /** Counts the commands, for whatever is asked of the session. */
  revision = 0;
  /** Counts the changes of the source. */
  edits = 0;
  /** Where the text should be shown from. */
  place: { line: number; column: number } | null = null;
  /** By its control's name. It is kept here, so that it stays while the control is out of sight. */
  readonly unentered = new Map<string, Unentered>();
  draftId = newDraftId();
  readonly searches = new Searches(() => this.onChange());
  onChange = (): void => undefined;

  #selected: Id | null = null;
  /** Counts the times that the user chose an entity, by selecting it or by writing in a form. */
  #choices = 0;
  readonly #typing = new Map<object, Typing>();
  /** A draft must not make these a second time. */
  readonly #sent = new WeakSet<Edit>();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The edits that the overview does not show yet. */
  #editing = 0;
  /** How long the source last took to read, in milliseconds. */
  #readTime = 0;
  /** The draft that this one was resumed from, which goes once this one is written. */
  #resumed: Draft | null = null;
  #draftTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly session: Remote<Session>) {}

  get selected(): Id | null {
    return this.#selected && this.things.has(this.#selected) ? this.#selected : null;
  }

  get playing(): boolean {
    return Boolean(this.overview?.game);
  }

  get unsaved(): boolean {
    return this.overview?.unsaved === true || this.#typing.size > 0 || this.#editing > 0;
  }

  /** Whether closing the page would lose anything that the user has done. */
  get atStake(): boolean {
    return this.unsaved || this.overview?.unsavedGame === true || this.#leftOut.length > 0;
  }

  get #leftOut(): Unentered[] {
    return [...this.unentered.values()].filter(({ on }) => !on || this.things.has(on));
  }

  /** What has been typed into controls, and is not yet on its way to the source. */
  get #unsent(): Edit[] {
    return [...this.#typing.values()]
      .map(({ edit }) => edit)
      .filter((edit) => !this.#sent.has(edit));
  }

  /** The entity and those around it, from the inside out. */
  chain(id: Id | null): Id[] {
    const chain = [];
    for (; id; id = this.things.get(id)?.holder ?? null) chain.push(id);
    return chain;
  }

  select(id: Id | null): void {
    this.#selected = id;
    this.#choices += 1;
    this.onChange();
  }

  show(view: View, place: Inspection["place"] = null): void {
    [this.view, this.place] = [view, place];
    this.onChange();
  }

  goHome(atHome: boolean): void {
    this.atHome = atHome;
    this.onChange();
  }

  /** A control says what it holds that is not entered yet, or with null that it holds nothing. */
  type(control: object, typing: Typing | null): void {
    if (typing) this.#typing.set(control, typing);
    else if (!this.#typing.delete(control)) return;
    // A draft of typed text costs as much as an edit, and would hold up the real one.
    this.#keepSoon(typing ? this.#readTime : 0);
  }

  setUnentered(control: string, unentered: Unentered | null): void {
    if (unentered && (unentered.text || unentered.objection))
      this.unentered.set(control, unentered);
    else this.unentered.delete(control);
    this.onChange();
  }

  /** Empties a form's controls at once, for what is typed next. A refusal fills them again. */
  async submit(edit: Edit, controls: string[]): Promise<string | undefined> {
    const taken = [...this.unentered].filter(([control]) => controls.includes(control));
    for (const control of controls) this.unentered.delete(control);
    const refusal = await this.edit(edit);
    if (refusal !== undefined && !controls.some((control) => this.unentered.has(control)))
      for (const [control, unentered] of taken) this.setUnentered(control, unentered);
    return refusal;
  }

  async openFiles(files: File[]): Promise<void> {
    if (files.length > 0)
      await this.#open(files.map(({ name }) => name).join(", "), () =>
        Promise.all(files.map(read)),
      );
  }

  open(content: Content): Promise<void> {
    return this.#open(content.name, () => Promise.resolve([content]));
  }

  start(title: string, furnished: boolean): Promise<void> {
    return this.#open("a new story", async () => [await this.session.newStory(title, furnished)]);
  }

  async resume(listed: Draft): Promise<void> {
    // Another tab may have gone on with it since it was listed.
    const draft = (await findDraft(listed.id).catch(() => undefined)) ?? listed;
    const { main, packs } = draft.opened;
    return this.#open(main.name, () => Promise.resolve([main, ...packs]), draft);
  }

  /** Another tab may have deleted this one's draft, or resumed it. */
  async checkDraft(): Promise<void> {
    if (this.unsaved && !(await hasDraft(this.draftId).catch(() => false))) this.#keepSoon();
  }

  editExport(): Promise<void> {
    return this.#open("the game as a source", async () => [await this.session.exported()]);
  }

  /** Makes a change as one step of undo, and gives the library's objection if there is one. */
  edit(edit: Edit): Promise<string | undefined> {
    this.keeping = "due";
    this.#editing += 1;
    this.#sent.add(edit);
    if (edit.op === "write") this.#choices += 1;
    return this.#run("Editing…", async () => {
      try {
        const news = await this.session.edit(edit);
        this.edits += 1;
        return news;
      } finally {
        this.#keepSoon();
      }
    }).finally(() => (this.#editing -= 1));
  }

  /** Typed text is entered first, so that redo brings it back. */
  async travel(way: "undo" | "redo"): Promise<void> {
    const typed = [...this.#typing.values()];
    if (typed.length > 0 && !(await this.#enterTyped())) {
      for (const typing of typed) typing.abandon();
      return;
    }
    await this.#run("Working…", async () => {
      const news = await this.session.travel(way);
      if (this.playing) return news;
      this.edits += 1;
      this.#keepSoon();
      return news;
    });
  }

  async setPlaying(playing: boolean): Promise<void> {
    await this.#enterTyped();
    await this.#play(() => this.session.setPlaying(playing));
  }

  async restart(route: Route | null = null): Promise<void> {
    if (route && this.overview?.unsavedGame && !confirm(`${GAME_ENDS} Step through this?`)) return;
    if (route) this.view = this.overview?.hasLevels ? "Board" : "Map";
    await this.#play(() => this.session.restart(route));
  }

  /** A walkthrough's move, or with none the next of the route. */
  play(move: string | null, agent: Id | null = null): Promise<void> {
    return this.#play(() => this.session.play(move, agent));
  }

  async download(): Promise<void> {
    await this.#enterTyped();
    await this.#run("Working…", async () => {
      const content = await this.session.handOver();
      download(content);
      this.#keepSoon();
      const lacks = !this.playing && this.#leftOut.some(({ objection }) => objection);
      return {
        text: `Downloaded ${content.name}${lacks ? ", without the text that was refused" : ""}.`,
      };
    });
  }

  /** The source as it was opened, and as it is once all edits are done. */
  async editions(): ReturnType<Remote<Session>["editions"]> {
    await this.#enterTyped();
    await this.#queue;
    return this.session.editions();
  }

  async #play(command: () => Promise<News>): Promise<void> {
    await this.#run("Playing…", command);
  }

  async #open(name: string, fetch: () => Promise<Content[]>, draft?: Draft): Promise<void> {
    await this.#enterTyped();
    const typed = this.#leftOut[0]?.text.slice(0, 40);
    let isNew = false;
    this.isOpening = true;
    const opening = async (): Promise<News> => {
      const contents = await fetch();
      const { story, source, game } = await this.session.stakes(contents);
      await this.checkDraft();
      await this.#keep();
      const kept =
        this.keeping === "kept"
          ? "They will stay in this browser as a draft."
          : "They will be lost.";
      const losses = [
        source && `The source has changes that you have not downloaded. ${kept}`,
        story && typed && `What you were typing ("${typed}") will be lost.`,
        game && GAME_ENDS,
      ].filter(Boolean);
      if (losses.length > 0 && !confirm(`${losses.join(" ")} Open ${name}?`))
        return { text: "Nothing was opened." };
      const start = performance.now();
      const news = await this.session.open(contents, draft);
      this.#readTime = performance.now() - start;
      if (story) [this.draftId, this.#resumed] = [newDraftId(), draft ?? null];
      if (draft) this.#keepSoon();
      [isNew, this.atHome] = [story, false];
      return news;
    };
    await this.#run(`Opening ${name}…`, opening, ({ player, things, hasLevels, marks, game }) => {
      if (!isNew) return;
      this.#typing.clear();
      this.unentered.clear();
      this.searches.clear();
      this.#selected = player ?? things[0]?.id ?? null;
      this.opening += 1;
      const error = marks.find(({ severity, inSource }) => severity === "error" && inSource);
      [this.view, this.place] =
        error && !game ? ["Text", error] : [hasLevels ? "Board" : "Map", null];
    });
    this.isOpening = false;
    this.onChange();
  }

  /** Says whether all of it was accepted. */
  async #enterTyped(): Promise<boolean> {
    return (await Promise.all([...this.#typing.values()].map((each) => each.finish()))).every(
      Boolean,
    );
  }

  #keepSoon(delay = 0): void {
    clearTimeout(this.#draftTimer);
    this.keeping = "due";
    this.onChange();
    const timer = setTimeout(() => {
      this.#queue = this.#queue.then(() => (timer === this.#draftTimer ? this.#keep() : undefined));
    }, DRAFT_DELAY + delay);
    this.#draftTimer = timer;
  }

  async #keep(): Promise<void> {
    if (this.keeping === "kept") return;
    const timer = this.#draftTimer;
    try {
      const draft = await this.session.draft(this.#unsent);
      const [id, title] = [this.draftId, this.overview?.title ?? ""];
      await (draft ? keepDraft({ id, title, at: Date.now(), ...draft }) : dropDraft(id));
      if (this.#resumed) await dropDraft(this.#resumed.id, this.#resumed.at);
      this.#resumed = null;
      if (timer === this.#draftTimer) this.keeping = "kept";
    } catch {
      this.keeping = "failed";
    }
    this.onChange();
  }

  #run(
    busy: string,
    command: () => Promise<News>,
    then?: (overview: Overview) => void,
  ): Promise<string | undefined> {
    this.#waiting += 1;
    this.busy = busy;
    this.onChange();
    const choices = this.#choices;
    const done = this.#queue.then(async () => {
      try {
        const { text, select } = await command();
        this.overview = await this.session.overview();
        this.things = new Map(this.overview?.things.map((thing) => [thing.id, thing]));
        const hasMovedOn = choices !== this.#choices || this.#unsent.length > 0;
        if (select !== undefined && !(hasMovedOn && this.selected)) this.#selected = select;
        if (this.overview) then?.(this.overview);
        this.revision += 1;
        this.news = { text, failed: false };
        return undefined;
      } catch (error) {
        this.news = { text: messageOf(error), failed: true };
        return messageOf(error);
      } finally {
        if (--this.#waiting === 0) this.busy = "";
        this.onChange();
      }
    });
    this.#queue = done;
    return done;
  }
}

/** What every part of the page is given while a story is open. */
export interface Props {
  inspection: Inspection;
  overview: Overview;
}

interface Answer<T> {
  answer?: T;
  /** The `revision` that it is about. */
  revision: number;
}

/** Asks the session again after each command. The last answer stands until the next one comes. */
export function useAnswer<T>(
  inspection: Inspection,
  ask: (session: Remote<Session>) => Promise<T>,
  about: unknown[] = [],
): Answer<T> {
  const { revision } = inspection;
  const [outcome, setOutcome] = useState<Answer<T> & { error?: Error }>({ revision: -1 });
  useEffect(() => {
    let wanted = true;
    ask(inspection.session).then(
      (answer) => wanted && setOutcome({ answer, revision }),
      (error: Error) => wanted && setOutcome({ error, revision }),
    );
    return () => void (wanted = false);
  }, [revision, ...about]);
  if (outcome.error) throw outcome.error;
  return outcome;
}
