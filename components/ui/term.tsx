"use client";

import { type ReactNode, use, useId } from "react";
import { GLOSSARY, MANUAL_ON } from "./glossary";
import { IsSaved } from "./is-saved";

/** A word of the glossary, or one with a `meaning` of its own and perhaps the address of `more` in the manual. */
type Props = { children: ReactNode } & ({ name: keyof typeof GLOSSARY } | { meaning: ReactNode; more?: string });

/** A word that explains itself on a click, a tap or Enter, with no script. */
export function Term(props: Props): ReactNode {
  const id = useId();
  // A saved report is read with no site behind it, so it has no link to the manual.
  const isSaved = use(IsSaved);
  const [meaning, more] = "name" in props ? [GLOSSARY[props.name], MANUAL_ON[props.name]] : [props.meaning, props.more];
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        className="cursor-help! [text-align:inherit] underline decoration-current/50 decoration-dotted underline-offset-3"
      >
        {props.children}
      </button>
      <span id={id} popover="auto" className="explanation">
        {meaning}
        {more && !isSaved && (
          <a href={more} className="link mt-1 block w-fit">
            More in the manual
          </a>
        )}
      </span>
    </>
  );
}
