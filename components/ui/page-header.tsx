import type { ReactNode } from "react";
import { Link } from "./link";

type Props = { title: ReactNode; trail?: { href: string; label: string }[]; actions?: ReactNode; children?: ReactNode };

export function PageHeader({ title, trail = [], actions, children }: Props): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 space-y-1.5">
        {trail.length > 0 && (
          <nav aria-label="Breadcrumb" className="flex flex-wrap gap-x-1.5 text-muted">
            {trail.map(({ href, label }) => (
              <span key={href} className="after:ml-1.5 after:content-['/']">
                <Link href={href} className="wrap-anywhere hover:text-ink hover:underline">
                  {label}
                </Link>
              </span>
            ))}
          </nav>
        )}
        <h1 className="flex flex-wrap items-center gap-x-3 gap-y-1 font-semibold text-2xl tracking-tight wrap-anywhere">
          {title}
        </h1>
        {children && <div className="max-w-3xl text-muted">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}
