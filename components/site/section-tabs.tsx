"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";

/** Tabs for a layout, which is not told which of its pages is showing. */
export function SectionTabs({
  label,
  tabs,
}: {
  label: string;
  tabs: readonly { href: string; label: string }[];
}): ReactNode {
  const path = usePathname();
  return <Tabs label={label} tabs={tabs.map((tab) => ({ ...tab, current: tab.href === path }))} />;
}
