import type { ReactNode } from "react";

export function RunLetter({ letter }: { letter: string }): ReactNode {
  return (
    <span className="grid size-7 shrink-0 place-items-center rounded bg-accent-soft font-semibold text-accent">
      {letter}
    </span>
  );
}
