"use client";

import clsx from "clsx";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { formatCount } from "@/components/ui/format";
import { ViewLink } from "../position";
import type { Loading } from "../use-reply";

type Props = {
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
  /** Stays in sight above what scrolls. */
  banner?: ReactNode;
  /** What it shows. When that changes, it scrolls to the first mark, or else to the top. */
  showing?: unknown;
  loading?: Loading<unknown>;
  className?: string;
  children: ReactNode;
};

const SCROLL_TO = ["[data-current]", "mark", "[data-wanted]"];

export const PANE_HEADER = "flex h-10 shrink-0 items-center gap-2 border-b px-4";

export function Pane({ title, note, actions, banner, showing, loading, className, children }: Props): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `showing` stands for the children
  useLayoutEffect(() => {
    if (!body.current) return;
    const top =
      SCROLL_TO.map((wanted) => body.current?.querySelector<HTMLElement>(wanted)).find(Boolean)?.offsetTop ?? 0;
    const { clientHeight } = body.current;
    body.current.scrollTop = top < 0.7 * clientHeight ? 0 : top - clientHeight / 3;
  }, [showing]);
  return (
    <div className={clsx("flex min-h-0 min-w-0 flex-col bg-surface", className)}>
      <div className={PANE_HEADER}>
        <h2 className="max-w-full shrink-0 truncate font-semibold">{title}</h2>
        <span className="min-w-0 flex-1 truncate text-muted text-xs">{note}</span>
        {actions}
      </div>
      {banner}
      {/* biome-ignore lint/a11y/useSemanticElements: two runs side by side would make landmarks of the same name */}
      <div
        ref={body}
        role="group"
        aria-label={title}
        aria-busy={loading?.waiting}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        className="relative min-h-0 flex-auto overflow-y-auto -outline-offset-2 aria-busy:opacity-50 aria-busy:transition-opacity aria-busy:delay-200"
      >
        {loading?.error ? (
          <Remark>
            <span role="alert">{loading.error}</span>{" "}
            <button type="button" className="link" onClick={loading.retry}>
              Try again
            </button>
          </Remark>
        ) : (
          children
        )}
      </div>
    </div>
  );
}

/** Says why a pane has little or nothing to show. */
export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-3 text-muted">{children}</p>;
}

type Page = { from: number; size: number; total: number };

export function PanePager({ page: { from, size, total }, name }: { page: Page; name: "from" | "turn" }): ReactNode {
  if (total <= size) return null;
  return (
    <p className="flex gap-4 px-4 py-2 text-muted text-xs tabular-nums">
      <span className="mr-auto">
        {formatCount(from + 1)} to {formatCount(Math.min(total, from + size))} of {formatCount(total)}
      </span>
      {from > 0 && (
        <ViewLink to={{ [name]: Math.max(0, from - size) }} className="link">
          Earlier
        </ViewLink>
      )}
      {from + size < total && (
        <ViewLink to={{ [name]: from + size }} className="link">
          Later
        </ViewLink>
      )}
    </p>
  );
}
