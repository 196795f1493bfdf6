// Draws the forms that the session makes.

import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";

import { FormRevision, placeOf, TextEditor } from "./editors.js";
import type { Inspection } from "./inspection.js";
import type { Form, Option, Target } from "./model.js";
import { suggestions } from "./names.js";

interface FormProps {
  inspection: Inspection;
  form: Form;
}

const write = (inspection: Inspection, target: Target, text: string): void =>
  void inspection.edit({ op: "write", target, text });

/** It takes a button as well, since the arrow keys change a list's choice at each step. */
export function Adder({
  inspection,
  label,
  prompt = "add…",
  options,
}: {
  inspection: Inspection;
  label: string;
  prompt?: string;
  options: Option[];
}): VNode {
  const [choice, choose] = useState("");
  const chosen = options.find((option) => option.label === choice);
  return (
    <form
      class="adder"
      onSubmit={(event) => {
        event.preventDefault();
        if (chosen) write(inspection, chosen.target, chosen.text);
        event.currentTarget.querySelector("select")?.focus();
        choose("");
      }}
    >
      <select
        aria-label={`${label}: add`}
        value={chosen?.label ?? ""}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <option value="">{prompt}</option>
        {options.map((option) => (
          <option key={option.label} value={option.label}>
            {option.label}
          </option>
        ))}
      </select>
      {chosen && <button>Add</button>}
    </form>
  );
}

/** It shows the user's choice until the form has been read again, which may take a while. */
function Tick({
  inspection,
  target,
  value,
}: {
  inspection: Inspection;
  target: Target;
  value: boolean;
}): VNode {
  const [chosen, choose] = useState<{ value: boolean; on: Target }>();
  const tick = async (to: boolean): Promise<void> => {
    choose({ value: to, on: target });
    if (await inspection.edit({ op: "write", target, text: String(to) })) choose(undefined);
  };
  return (
    <input
      type="checkbox"
      aria-label={target.label}
      checked={chosen?.on === target ? chosen.value : value}
      onChange={({ currentTarget }) => void tick(currentTarget.checked)}
    />
  );
}

function Control({ inspection, form: { control, target, adds } }: FormProps): VNode | null {
  const placeholder = adds ? "add…" : undefined;
  switch (control.kind) {
    case "bool":
      return <Tick inspection={inspection} target={target} value={control.value} />;
    case "choice":
      return (
        <select
          aria-label={target.label}
          value={control.value}
          onChange={({ currentTarget }) => write(inspection, target, currentTarget.value)}
        >
          {control.among.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      );
    case "text": {
      const { value, multiline, hints } = control;
      return (
        <TextEditor
          inspection={inspection}
          target={target}
          text={value}
          adds={adds}
          multiline={multiline}
          placeholder={placeholder}
          suggest={hints && (() => hints)}
        />
      );
    }
    case "entity": {
      const { value, to, hints = [] } = control;
      return (
        <div class="reference">
          <TextEditor
            inspection={inspection}
            target={target}
            text={value}
            adds={adds}
            placeholder={placeholder ?? "none"}
            suggest={(text) => [...suggestions(inspection, text), ...hints]}
          />
          {to && (
            <button
              class="small"
              aria-label={`Go to ${to.name}`}
              onClick={() => inspection.select(to.id)}
            >
              →
            </button>
          )}
        </div>
      );
    }
    case "group":
      return null;
  }
}

const isItem = ({ target, adds }: Form): boolean => !adds && /\/\d+$/.test(target.path);

interface RowProps extends FormProps {
  inert: boolean;
  erase: (target: Target) => Promise<void>;
}

function Row({ inspection, form, inert, erase }: RowProps): VNode {
  const { caption, help, target, control, removable, renamable } = form;
  const [open, setOpen] = useState(control.kind !== "group" || !control.folded);
  const heading = renamable ? (
    <TextEditor
      inspection={inspection}
      target={{ ...target, as: "definition", label: `the name of ${target.label}` }}
      text={caption}
    />
  ) : control.kind === "group" && control.folded ? (
    <button class="link fold" aria-expanded={open} onClick={() => setOpen(!open)}>
      {caption || "(unnamed)"}
    </button>
  ) : (
    caption && (
      <span class="label" title={help}>
        {caption}
      </span>
    )
  );
  const remove = removable && (
    <button
      class="small remove"
      aria-label={`Remove ${target.label}`}
      onClick={({ currentTarget }) => {
        // The button is about to go, and would take the keyboard's place with it.
        currentTarget.closest(".field, .group")?.parentElement?.focus();
        void erase(target);
      }}
    >
      ×
    </button>
  );
  if (control.kind !== "group")
    return (
      <div class="field" inert={inert}>
        {heading}
        <Control inspection={inspection} form={form} />
        {remove}
      </div>
    );
  return (
    <div class={caption ? "group" : "group item"} inert={inert}>
      <div class="heading">
        {heading}
        {remove}
      </div>
      {open && (
        <Forms inspection={inspection} forms={control.parts}>
          {control.options?.length ? (
            <Adder inspection={inspection} label={target.label} options={control.options} />
          ) : null}
        </Forms>
      )}
    </div>
  );
}

export function Forms({
  inspection,
  forms,
  children,
}: {
  inspection: Inspection;
  forms: Form[];
  children?: VNode | null;
}): VNode {
  // A list's items move up when one is erased, so none takes an edit until the form has this revision.
  const [awaited, setAwaited] = useState(0);
  const isShifting = useContext(FormRevision) < awaited;
  const erase = async (target: Target): Promise<void> => {
    setAwaited(Infinity);
    await inspection.edit({ op: "write", target: { ...target, as: "erase" }, text: "" });
    setAwaited(inspection.revision);
    // Text that was refused in it would otherwise show in whatever takes its place.
    for (const name of inspection.unentered.keys())
      if (name.startsWith(placeOf(target))) inspection.setUnentered(name, null);
  };
  return (
    <div class="parts" tabIndex={-1}>
      {forms.map((form) => (
        <Row
          key={`${form.target.on} ${form.target.path}`}
          inspection={inspection}
          form={form}
          inert={isShifting && isItem(form)}
          erase={erase}
        />
      ))}
      {children}
    </div>
  );
}
