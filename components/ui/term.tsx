import { type ReactNode, useId } from "react";
import { GLOSSARY, MANUAL_ON } from "./glossary";
import { ManualLink } from "./manual-link";

type Props = { children: ReactNode } & ({ name: keyof typeof GLOSSARY } | { meaning: ReactNode });

/** A word that explains itself on a click, a tap or Enter, with no script. */
export function Term(props: Props): ReactNode {
  const id = useId();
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
        {"name" in props ? GLOSSARY[props.name] : props.meaning}
        {"name" in props && <ManualLink href={MANUAL_ON[props.name]} />}
      </span>
    </>
  );
}
