import type { ReactNode } from "react";

type Props = { label: ReactNode; value: ReactNode; detail?: ReactNode; children: ReactNode };

/** One headline figure, with a sentence on how to read it. It belongs in a `dl`. */
export function FigureCard({ label, value, detail, children }: Props): ReactNode {
  return (
    <div className="card space-y-1 p-4">
      <dt className="font-medium text-muted">{label}</dt>
      <dd className="flex flex-wrap items-baseline gap-x-3">
        <span className="font-semibold text-2xl tracking-tight">{value}</span>
        <span className="text-muted">{detail}</span>
      </dd>
      <dd className="text-muted">{children}</dd>
    </div>
  );
}
