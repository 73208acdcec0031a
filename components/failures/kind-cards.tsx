import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { OptionalLink } from "@/components/ui/link";
import { total } from "@/lib/core/stats";
import type { Kind } from "./kinds";

type Props<Id extends string> = {
  label: string;
  kinds: readonly Kind<Id>[];
  hrefOf?: (id: Id) => string;
  current?: Id;
};

const CARD = "card flex flex-col gap-1.5 px-3 py-2.5";
const SHARING_THE_ROW = "grid-cols-[repeat(auto-fit,minmax(10.5rem,1fr))]";
/** One or two cards would be stretched out of shape. */
const NARROW = "grid-cols-[repeat(auto-fill,minmax(10.5rem,1fr))]";

/** Failures in groups, by cause or by miss. Each group leads to its tasks. */
export function KindCards<Id extends string>({ label, kinds, hrefOf, current }: Props<Id>): ReactNode {
  const failed = total(kinds.map(({ tasks }) => tasks));
  const Frame = hrefOf ? "nav" : "figure";
  return (
    <Frame aria-label={label} className={clsx("grid gap-2", kinds.length > 2 ? SHARING_THE_ROW : NARROW)}>
      {kinds.map(({ id, name, meaning, tasks }) => (
        <OptionalLink
          key={id}
          href={hrefOf?.(id)}
          plain={CARD}
          scroll={false}
          aria-current={id === current ? "true" : undefined}
          className={clsx(CARD, "hover:border-accent", id === current && "border-accent bg-accent-soft/50")}
        >
          <span className="flex items-baseline justify-between gap-2">
            <span className="font-medium">{name}</span>
            <span className="font-semibold tabular-nums">{formatCount(tasks)}</span>
          </span>
          <svg aria-hidden="true" height="4" className="w-full rounded-full bg-sunken">
            <rect
              width={`${(100 * tasks) / failed}%`}
              height="4"
              className={id === "unknown" ? "fill-edge" : "fill-accent"}
            />
          </svg>
          <span className="text-muted text-xs max-sm:sr-only">{meaning}</span>
        </OptionalLink>
      ))}
    </Frame>
  );
}
