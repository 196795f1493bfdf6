// The source's text, with its findings marked. Its undo is the document's, which the forms share.

import { defaultKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type Text } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { changesBetween } from "./changes.js";
import { FindingsBelow } from "./check.js";
import type { Inspection, Props } from "./inspection.js";
import { isFieldFocused } from "./keys.js";
import type { Mark } from "./model.js";

/** A pause of this long in typing makes a step of undo. */
const PAUSE = 500;
const fromSession = Annotation.define<true>();

const looks = [
  EditorView.theme({
    "&": { height: "100%", background: "var(--paper)", fontSize: "13px" },
    ".cm-gutters, .cm-tooltip, .cm-panels": {
      background: "var(--desk)",
      color: "var(--faint)",
      borderColor: "var(--rule)",
    },
    ".cm-cursor": { borderColor: "var(--ink)" },
    ".cm-selectionBackground": { background: "var(--tint) !important" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--accent)" },
      { tag: [tags.number, tags.atom, tags.bool], color: "var(--warn)" },
      { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
    ]),
  ),
];

function offsetOf(text: Text, { line, column }: Pick<Mark, "line" | "column">): number {
  const found = text.line(Math.max(1, Math.min(line, text.lines)));
  // The library counts characters, some of which are two units here.
  const before = [...found.text.slice(0, 2 * column)].slice(0, Math.max(0, column - 1));
  return found.from + before.join("").length;
}

function diagnosticOf(inspection: Inspection, text: Text, mark: Mark): Diagnostic {
  const { severity, message, fix, about } = mark;
  const from = offsetOf(text, mark);
  const token =
    /^("(\\.|[^"\\\n])*"|[\w.-]+|.)?/.exec(text.sliceString(from, from + 200))?.[0] ?? "";
  const actions = about
    ? [{ name: `Show ${about.name}`, apply: () => inspection.select(about.id) }]
    : [];
  return { from, to: from + token.length, severity, message: `${message} ${fix}`, actions };
}

/** An editor whose changes go to the session after a pause. */
class SourceEditor {
  readonly view: EditorView;
  /** The text that was last taken from the session, or given to it. */
  #base = "";
  #finish: (() => Promise<boolean>) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly inspection: Inspection,
    host: HTMLElement,
  ) {
    // In a shadow root CodeMirror needs no inline style, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({
      root,
      parent: root,
      extensions: [
        lineNumbers(),
        lintGutter(),
        drawSelection(),
        bracketMatching(),
        StreamLanguage.define(json),
        looks,
        keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Source text" }),
        EditorView.domEventHandlers({ blur: () => void this.#finish?.() }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromSession)))
            this.#typed();
        }),
      ],
    });
  }

  /** Takes the session's text, unless the user has typed since. Says whether it did. */
  async refresh(): Promise<boolean> {
    const { view, inspection } = this;
    const shown = view.state.doc;
    const text = await inspection.session.text();
    if (this.#finish || view.state.doc !== shown) return false;
    this.#base = text;
    view.dispatch({
      changes: changesBetween(shown.toString(), text),
      annotations: fromSession.of(true),
    });
    const marks = inspection.overview?.marks.filter(({ inSource }) => inSource) ?? [];
    view.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => diagnosticOf(inspection, view.state.doc, mark)),
      ),
    );
    return true;
  }

  reveal(place: Pick<Mark, "line" | "column">): void {
    const anchor = offsetOf(this.view.state.doc, place);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  close(): void {
    void this.#finish?.();
    this.view.destroy();
  }

  #typed(): void {
    const { inspection } = this;
    const edit = { op: "replace", base: this.#base, text: this.view.state.doc.toString() } as const;
    const release = (): void => {
      this.#finish = undefined;
      inspection.type(this, null);
    };
    let entered: Promise<boolean> | undefined;
    const enter = async (): Promise<boolean> => {
      this.#base = edit.text;
      const accepted = (await inspection.edit(edit)) === undefined;
      if (!accepted) this.#base = edit.base;
      if (accepted && this.#finish === finish) release();
      return accepted;
    };
    const finish = (): Promise<boolean> => (entered ??= enter());
    const abandon = (): void => {
      release();
      void this.refresh();
    };
    this.#finish = finish;
    inspection.type(this, { edit, finish, abandon });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#finish?.(), PAUSE);
  }
}

export function TextView({ inspection, overview }: Props): VNode {
  const { revision, selected, place } = inspection;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<SourceEditor>(undefined);
  const loaded = useRef<Promise<unknown>>(undefined);
  useLayoutEffect(() => {
    if (host.current) editor.current = new SourceEditor(inspection, host.current);
    return () => editor.current?.close();
  }, []);
  useEffect(() => void (loaded.current = editor.current?.refresh()), [revision]);
  useEffect(() => {
    if (editor.current?.view.hasFocus || (place && !editor.current?.view.state.doc.length)) return;
    void Promise.all([inspection.session.details(selected), loaded.current]).then(([details]) => {
      if (details?.line && !editor.current?.view.hasFocus)
        editor.current?.reveal({ line: details.line, column: 1 });
    });
  }, [selected]);
  useEffect(() => {
    if (!place) return;
    void loaded.current?.then(() => {
      editor.current?.reveal(place);
      if (!isFieldFocused()) editor.current?.view.focus();
    });
  }, [place]);
  return (
    <>
      <div class="source" ref={host} />
      <FindingsBelow inspection={inspection} overview={overview} />
    </>
  );
}
