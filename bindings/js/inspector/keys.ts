/** The element that has the key, even inside the text editor's shadow root. */
export const keyedElement = (event: Event): Element =>
  event.composedPath().find((each) => each instanceof Element) ?? document.body;

export const isTyping = (event: Event): boolean =>
  keyedElement(event).matches("textarea, select, [contenteditable], input:not([type=checkbox])");

/** A view that comes late must not take the focus from a field. */
export const isFieldFocused = (): boolean =>
  document.activeElement?.matches("input, textarea, select") ?? false;
