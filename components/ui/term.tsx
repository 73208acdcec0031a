import { type ReactNode, useId } from "react";
import { GLOSSARY, MANUAL_ON } from "./glossary";
import { ManualLink } from "./manual-link";

/** A word of the glossary, or one with a `meaning` of its own and perhaps the address of `more` in the manual. */
type Props = { children: ReactNode } & ({ name: keyof typeof GLOSSARY } | { meaning: ReactNode; more?: string });

/** A word that explains itself on a click, a tap or Enter, with no script. */
export function Term(props: Props): ReactNode {
  const id = useId();
  const [meaning, more] = "name" in props ? [GLOSSARY[props.name], MANUAL_ON[props.name]] : [props.meaning, props.more];
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        className="cursor-help! text-left underline decoration-current/50 decoration-dotted underline-offset-3"
      >
        {props.children}
      </button>
      <span id={id} popover="auto" className="explanation">
        {meaning}
        {more && <ManualLink href={more} />}
      </span>
    </>
  );
}
