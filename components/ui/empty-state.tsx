import type { ReactNode } from "react";

export function EmptyState({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1.5 rounded-lg border border-edge border-dashed px-6 py-10 text-center">
      <p className="font-semibold text-base">{title}</p>
      {children && <div className="max-w-xl text-muted">{children}</div>}
      {actions && <div className="mt-2 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
