import type { ReactNode } from "react";
import { SectionTabs } from "@/components/site/section-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { isAdmin } from "@/lib/site/auth/access";
import { currentViewer } from "@/lib/site/http/page";

const TABS = [
  { href: "/admin/keys", label: "Keys" },
  { href: "/admin/benchmarks", label: "Benchmarks" },
  { href: "/admin/judge", label: "Judge" },
  { href: "/admin/users", label: "Users" },
  { href: "/admin/queue", label: "Queue" },
  { href: "/admin/log", label: "Log" },
];

/** Each page checks its own viewer, and sends a visitor to sign in and back to that page. */
export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  if (!isAdmin(await currentViewer())) return children;
  return (
    <>
      <PageHeader title="Admin" />
      <SectionTabs label="Admin" tabs={TABS} />
      {children}
    </>
  );
}
