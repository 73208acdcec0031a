"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Rival } from "@/lib/site/queries/exploration";
import { usePosition } from "./position";

export function RivalPicker({ rivals, chosen = "" }: { rivals: Rival[]; chosen?: string }): ReactNode {
  const router = useRouter();
  const { hrefTo } = usePosition();
  const labelOf = ({ system, reasoner }: Rival): string => (reasoner ? `${system} · ${reasoner}` : system);
  const labels = rivals.map(labelOf);
  return (
    <select
      aria-label="Side by side with"
      className="input w-44 truncate max-sm:order-last max-sm:w-full"
      defaultValue={chosen}
      onChange={({ target }) => router.push(hrefTo({ with: target.value }), { scroll: false })}
    >
      <option value="">{chosen ? "This run alone" : "Side by side with…"}</option>
      {rivals.map(({ id }, at) => (
        <option key={id} value={id}>
          {labels[at]}
          {labels.filter((label) => label === labels[at]).length > 1 && ` (${id.slice(0, 6)})`}
        </option>
      ))}
    </select>
  );
}
