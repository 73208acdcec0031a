import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ManualText } from "@/components/site/manual-text";
import { manualContents } from "@/lib/site/queries/manual";

export const metadata: Metadata = { title: "The manual" };

export default function ManualContentsPage(): ReactNode {
  return <ManualText page={manualContents()} isContents />;
}
