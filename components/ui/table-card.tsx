import type { ReactNode } from "react";

/** A table that scrolls sideways inside its card, by keyboard too, and never widens the page. */
export function TableCard({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section aria-label={label} tabIndex={0} className="card relative overflow-x-auto">
      <table className="data-table">{children}</table>
    </section>
  );
}
