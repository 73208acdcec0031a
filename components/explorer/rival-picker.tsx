"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Choice } from "@/components/ui/field";
import { usePosition } from "./position";

export function RivalPicker({ rivals, chosen = "" }: { rivals: Choice[]; chosen?: string }): ReactNode {
  const router = useRouter();
  const { hrefTo } = usePosition();
  return (
    <select
      aria-label="Side by side with"
      className="input w-44 truncate max-sm:order-last max-sm:w-full"
      defaultValue={chosen}
      onChange={({ target }) => router.push(hrefTo({ with: target.value }), { scroll: false })}
    >
      <option value="">{chosen ? "This run alone" : "Side by side with…"}</option>
      {rivals.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
