import type { ReactNode } from "react";
import { formatCount } from "./format";
import { Link } from "./link";

type Props = { page: number; size: number; total: number; hrefOf: (page: number) => string };

export function Pager({ page, size, total, hrefOf }: Props): ReactNode {
  const last = Math.max(1, Math.ceil(total / size));
  const step = (to: number, label: string): ReactNode =>
    to >= 1 && to <= last ? (
      <Link href={hrefOf(to)} className="button">
        {label}
      </Link>
    ) : (
      <button type="button" disabled className="button">
        {label}
      </button>
    );
  return (
    <nav aria-label="Pages" className="flex items-center justify-between gap-2">
      <p className="text-muted tabular-nums">
        {formatCount(Math.min(total, (page - 1) * size + 1))} to {formatCount(Math.min(total, page * size))} of{" "}
        {formatCount(total)}
      </p>
      {(last > 1 || page > 1) && (
        <div className="flex gap-2">
          {step(Math.min(page - 1, last), "Previous")}
          {step(page + 1, "Next")}
        </div>
      )}
    </nav>
  );
}
