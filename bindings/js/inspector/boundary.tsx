import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { messageOf } from "./words.js";

/** Keeps a part that cannot be drawn from taking the page, and unsaved work, with it. */
export function Boundary({ children }: { children: ComponentChildren }): VNode {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  if (error === undefined) return <>{children}</>;
  return (
    <p class="empty" role="alert">
      This cannot be shown: {messageOf(error)} <button onClick={retry}>Try again</button>
    </p>
  );
}
