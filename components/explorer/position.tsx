"use client";

import { usePathname, useSearchParams } from "next/navigation";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { Link } from "@/components/ui/link";
import type { Query } from "@/components/ui/paths";
import { type View, viewOf } from "./view";

/** A drag, a held key or typing is `fluid`: it makes one entry in the history, once it pauses. */
type Go = (change: View, pace?: "fluid") => void;
type Position = { view: View; go: Go; hrefTo(change: Query): string };

const PAUSE_MS = 300;
/** A new address has the router render again, which must not hold up the frame that shows the step. */
const FRAME_MS = 40;
const Context = createContext<Position>({ view: {}, go: () => {}, hrefTo: () => "" });

export const usePosition = (): Position => use(Context);

/** A page of a list means nothing once anything else has changed. */
function changed(search: string, change: Query): string {
  const params = new URLSearchParams(search);
  const paging = "from" in change || "turn" in change;
  for (const [name, value] of Object.entries(paging ? change : { from: null, turn: null, ...change })) {
    if (value === undefined || value === null || value === "") params.delete(name);
    else params.set(name, String(value));
  }
  return params.size ? `?${params}` : "";
}

/** Keeps the view and the address in step, both ways. */
export function PositionProvider({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const params = useSearchParams();
  const [search, setSearch] = useState(`?${params}`);
  const unwritten = useRef<{ search: string; timer: number; flush?: () => void } | null>(null);
  // The addresses written here that the router has yet to render. It puts each back in the address bar as it does so,
  // and on a busy machine that can be after the reader has moved on.
  const unrendered = useRef<string[]>([]);
  const forget = useCallback(() => {
    window.clearTimeout(unwritten.current?.timer);
    unwritten.current = null;
  }, []);

  useEffect(() => {
    const own = unrendered.current.indexOf(params.size ? `?${params}` : "");
    unrendered.current = own < 0 ? [] : unrendered.current.slice(own + 1);
    if (own < 0 && !unwritten.current) setSearch(window.location.search);
  }, [params]);
  useEffect(() => {
    const listening = new AbortController();
    // After a reload the router may see no change in Back or Forward, so the address is read here too.
    const readAddress = (): void => {
      forget();
      unrendered.current = [];
      if (window.location.pathname === pathname) setSearch(window.location.search);
    };
    window.addEventListener("popstate", readAddress, { signal: listening.signal });
    // A click may leave the page, and Back must then return to this step.
    window.addEventListener("click", () => unwritten.current?.flush?.(), { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      forget();
      unrendered.current = [];
    };
  }, [forget, pathname]);

  const go = useCallback<Go>(
    (change, pace) => {
      unwritten.current?.flush?.();
      const written = (): string => unrendered.current.at(-1) ?? window.location.search;
      const next = changed(unwritten.current?.search ?? written(), change);
      const write = (): void => {
        forget();
        if (next === written()) return;
        unrendered.current.push(next);
        window.history.pushState(null, "", pathname + next);
      };
      setSearch(next);
      forget();
      const timer = window.setTimeout(write, pace ? PAUSE_MS : FRAME_MS);
      unwritten.current = { search: next, timer, flush: pace ? undefined : write };
    },
    [pathname, forget],
  );

  const position = useMemo<Position>(
    () => ({ view: viewOf(new URLSearchParams(search)), go, hrefTo: (change) => pathname + changed(search, change) }),
    [search, pathname, go],
  );
  return <Context value={position}>{children}</Context>;
}

/** A real link to another view of the same page, which a plain click follows on the spot. One far down can `reveal` it. */
export function ViewLink({ to, reveal, ...anchor }: { to: View; reveal?: boolean } & ComponentProps<"a">): ReactNode {
  const { go, hrefTo } = usePosition();
  return (
    <a
      {...anchor}
      href={hrefTo(to)}
      data-in-place
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        go(to);
        if (reveal) window.scrollTo({ top: 0 });
      }}
    />
  );
}

/** A link to other data, such as another trial, that keeps the reader's place. */
export function DataLink({ to, ...link }: { to: Query } & Omit<ComponentProps<typeof Link>, "href">): ReactNode {
  return <Link {...link} scroll={false} href={usePosition().hrefTo(to)} />;
}
