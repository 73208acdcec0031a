import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";

export default function HomePage(): ReactNode {
  return <PageHeader title="Which memory works, and where does it fail?" />;
}
