"use client";

import { Fragment, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Link } from "@/components/ui/link";

/** Acts on keys by their names, unless the reader is typing or giving the browser a command. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
    const action = actions[event.key];
    if (!action || isTyping || event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

export function Key({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-block min-w-5 rounded border bg-sunken px-1 text-center font-normal font-sans text-muted text-xs leading-4.5">
      {children}
    </kbd>
  );
}

/** A button that a key presses too. With nowhere to go, it keeps its place and does nothing. */
export function KeyLink({ href, name, children }: { href: string | null; name: string; children: string }): ReactNode {
  const link = useRef<HTMLAnchorElement>(null);
  useKeys({ [name]: () => link.current?.click() });
  const content = (
    <>
      {children}
      <span aria-hidden="true" className="max-sm:hidden">
        <Key>{name}</Key>
      </span>
    </>
  );
  return href ? (
    <Link ref={link} href={href} scroll={false} aria-keyshortcuts={name} className="button">
      {content}
    </Link>
  ) : (
    <button type="button" disabled className="button">
      {content}
    </button>
  );
}

const KEYS = [
  [["←", "→"], "The step before, or after"],
  [
    ["[", "]"],
    "The event before, or after: a fact told, stored, lost or asked for, or a compaction. While you follow a phrase, its events",
  ],
  [["j", "k"], "The next failure in the task list, or the one before"],
  [["m"], "Memory as changes, or whole"],
  [["/"], "Search the memory. Enter follows the phrase through the episode"],
  [["?"], "This list"],
] as const;

function KeyList({ onClose }: { onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  useKeys({ "?": () => dialog.current?.close() });
  return (
    <dialog
      ref={dialog}
      onClose={onClose}
      closedby="any"
      aria-label="Keys"
      className="card m-auto w-md max-w-[90vw] p-5 text-ink shadow-xl backdrop:bg-page/70"
    >
      <form method="dialog" className="flex items-center justify-between">
        <h2 className="font-semibold text-base">Keys</h2>
        <button type="submit" className="button">
          Close
        </button>
      </form>
      <dl className="mt-3 grid grid-cols-[auto_1fr] gap-x-4 gap-y-2">
        {KEYS.map(([keys, meaning]) => (
          <Fragment key={meaning}>
            <dt className="space-x-1">
              {keys.map((key) => (
                <Key key={key}>{key}</Key>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </dialog>
  );
}

export function KeyHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useKeys(isOpen ? {} : { "?": () => setOpen(true) });
  return (
    <>
      <button type="button" className="button w-8 max-sm:hidden" onClick={() => setOpen(true)}>
        <span aria-hidden="true">?</span>
        <span className="sr-only">Keys</span>
      </button>
      {isOpen && <KeyList onClose={() => setOpen(false)} />}
    </>
  );
}
