"use client";

import { usePathname, useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useLayoutEffect, useRef, useTransition } from "react";
import { type Query, withQuery } from "./paths";

type Props = { label: string; keep?: Query; children: ReactNode };

/** A page gives its form a new key for each address, so that Back resets the fields. The new form takes over the focus. */
let focused: { form: string; field: string } | null = null;

/** Fields whose values live in the URL. A choice applies at once, and typed text on Enter. `keep` is the rest of the view's state. */
export function FilterForm({ label, keep, children }: Props): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const element = form.current;
    const field = focused?.form === label && element?.elements.namedItem(focused.field);
    if (field instanceof HTMLElement && document.activeElement === document.body) {
      field.focus({ preventScroll: true });
      if (field instanceof HTMLInputElement && field.selectionStart !== null) field.selectionStart = field.value.length;
    }
    if (field) focused = null;
    // React runs this before it takes the form out of the page, so the focus is still in it.
    return () => {
      const name = element?.contains(document.activeElement) && document.activeElement?.getAttribute("name");
      if (name) focused = { form: label, field: name };
    };
  }, [label]);
  const apply = (event: FormEvent<HTMLFormElement>): void => {
    const fields = Object.fromEntries(
      Array.from(new FormData(event.currentTarget), ([name, value]) => [name, String(value)]),
    );
    startTransition(() => router.push(withQuery(path, { ...keep, ...fields }), { scroll: false }));
  };
  return (
    <form
      ref={form}
      aria-label={label}
      aria-busy={pending}
      className="flex flex-wrap items-end gap-x-3 gap-y-2 text-xs aria-busy:opacity-70 max-sm:w-full max-sm:[&>div]:grow max-sm:[&>div]:basis-2/5 max-sm:[&_.input]:w-full sm:[&_.input]:max-w-60 [&_.input]:text-sm [&_label]:text-muted"
      onChange={(event) => {
        if (!(event.target instanceof HTMLInputElement) || event.target.type === "checkbox") apply(event);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        apply(event);
      }}
    >
      {children}
      <button type="submit" className="sr-only">
        Apply
      </button>
    </form>
  );
}
