import clsx from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

type Props = { tone?: Tone; title?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Callout({ tone = "neutral", title, actions, children }: Props): ReactNode {
  return (
    <div
      className={clsx("flex flex-wrap items-center justify-between gap-x-6 gap-y-2 rounded-lg px-4 py-3", TONES[tone])}
    >
      <div className="min-w-0 max-w-4xl flex-1 basis-64 space-y-0.5">
        {title && <p className="font-semibold">{title}</p>}
        <div className="text-ink wrap-anywhere">{children}</div>
      </div>
      {actions && <div className="flex min-w-0 flex-wrap items-center gap-2 text-ink">{actions}</div>}
    </div>
  );
}
