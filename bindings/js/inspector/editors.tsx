// The controls for text. The library judges every value, and its objection is shown.

import { createContext, type RefObject, type VNode } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Inspection } from "./inspection.js";
import type { Target } from "./model.js";

/** The inspection's `revision` that a form shows. It is behind until the form has been read again. */
export const FormRevision = createContext(0);

export function Suggestions({ id, words }: { id: string; words: string[] }): VNode {
  return (
    <datalist id={id}>
      {words.map((word) => (
        <option key={word} value={word} />
      ))}
    </datalist>
  );
}

/** It begins the name of each control at or below the target. */
export const placeOf = ({ on, path }: Target): string => `${on} ${path}/`;
/** The name under which a control's refused text is kept. */
const controlOf = (target: Target): string => `${placeOf(target)} ${target.as}`;

type Field = HTMLInputElement & HTMLTextAreaElement;

/** A form is read again a moment after a change. Text that was selected, to be typed over, stays so. */
function useLastingSelection(value: string): RefObject<Field | null> {
  const field = useRef<Field>(null);
  const old = field.current;
  const replacesSelection =
    old === document.activeElement &&
    old?.selectionStart === 0 &&
    old.selectionEnd === old.value.length &&
    old.value !== value;
  useLayoutEffect(() => void (replacesSelection && old.select()));
  return field;
}

interface TextProps {
  inspection: Inspection;
  target: Target;
  text: string;
  /** What is entered becomes a new item, and the control is then blank for the next. */
  adds?: boolean | undefined;
  multiline?: boolean | undefined;
  placeholder?: string | undefined;
  suggest?: ((text: string) => string[]) | undefined;
}

/** Enter or leaving it commits, and Escape gives up. Refused text stays, to be put right. */
export function TextEditor({
  inspection,
  target,
  text,
  adds,
  multiline,
  placeholder,
  suggest,
}: TextProps): VNode {
  // Accepted text is shown until the form has been read again, so that it does not flicker back.
  const [typed, setTyped] = useState<{ text: string; accepted?: boolean }>();
  const control = controlOf(target);
  const refused = inspection.playing ? undefined : inspection.unentered.get(control);
  const objection = refused?.objection;
  const [focused, setFocused] = useState(false);
  const pending = useRef<() => Promise<boolean>>(undefined);
  const id = useId();
  const revision = useContext(FormRevision);

  // While the form is behind, `text` may no longer be what the source has.
  const isUnchanged = (value: string | undefined): boolean =>
    value === text &&
    (adds ?? (!typed?.accepted && !inspection.busy && revision === inspection.revision));
  const release = (): void => {
    pending.current = undefined;
    inspection.type(pending, null);
  };
  const abandon = (): void => {
    release();
    setTyped(undefined);
    inspection.setUnentered(control, null);
  };
  useLayoutEffect(() => void (typed?.accepted && setTyped(undefined)), [target]);
  useLayoutEffect(
    () => () => {
      void pending.current?.();
      release();
    },
    [],
  );

  const type = (value: string): void => {
    if (isUnchanged(value) && !pending.current) return abandon();
    const edit = { op: "write", target, text: value } as const;
    let entered: Promise<boolean> | undefined;
    const enter = async (): Promise<boolean> => {
      if (adds) setTyped(undefined);
      inspection.setUnentered(control, null);
      const objection = await inspection.edit(edit);
      const accepted = objection === undefined;
      if (!accepted) inspection.setUnentered(control, { text: value, objection, on: target.on });
      if (pending.current === finish) {
        release();
        setTyped(accepted && !adds ? { text: value, accepted } : undefined);
      }
      return accepted;
    };
    const finish = (): Promise<boolean> => (entered ??= enter());
    pending.current = finish;
    inspection.type(pending, { edit, finish, abandon });
    setTyped({ text: value });
  };
  const finish = (): void => {
    if (isUnchanged(typed?.text)) abandon();
    else void pending.current?.();
  };

  const shown = typed?.text ?? refused?.text ?? text;
  const shared = {
    ref: useLastingSelection(shown),
    value: shown,
    placeholder,
    spellcheck: false,
    "aria-label": target.label,
    "aria-invalid": objection !== undefined,
    "aria-describedby": `${id}-objection`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => type(currentTarget.value),
    // The browser's own history spans every field, and knows nothing of the document's.
    onBeforeInput: (event: InputEvent) =>
      event.inputType.startsWith("history") && event.preventDefault(),
    onFocus: () => setFocused(true),
    onBlur() {
      setFocused(false);
      // Going to another window is not leaving the field.
      if (document.hasFocus()) finish();
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") abandon();
      if (refused && !typed && event.key === "z" && (event.ctrlKey || event.metaKey)) {
        event.stopPropagation();
        abandon();
      }
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      // The story may have changed since, so that it is right now.
      if (refused && !pending.current) type(refused.text);
      finish();
    },
  };
  return (
    <div class="editor">
      {multiline ? (
        <textarea rows={Math.min(8, Math.ceil((shown.length + 1) / 28))} {...shared} />
      ) : (
        <input {...shared} list={suggest && id} autocomplete="off" />
      )}
      {suggest && (
        <Suggestions id={id} words={focused ? suggest(typed?.text ?? refused?.text ?? "") : []} />
      )}
      {objection && (
        <p id={`${id}-objection`} class="objection">
          {objection}
        </p>
      )}
    </div>
  );
}
