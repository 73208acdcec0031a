import type { ReactNode } from "react";

type Props = { title: string; description: ReactNode; below?: ReactNode; children?: ReactNode };

/** One line of a card of settings: what it is, and the form that changes it. */
export function SettingRow({ title, description, below, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 px-5 py-4">
      <div className="min-w-0 flex-1 basis-64">
        <p className="font-medium wrap-anywhere">{title}</p>
        <p className="text-muted">{description}</p>
      </div>
      {children}
      {below && <div className="min-w-0 basis-full">{below}</div>}
    </div>
  );
}
