import type { ReactNode } from "react";
import { SectionTabs } from "@/components/site/section-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { signedInAdmin } from "@/lib/site/http/page";

const TABS = [
  { href: "/admin/keys", label: "Keys" },
  { href: "/admin/benchmarks", label: "Benchmarks" },
  { href: "/admin/judge", label: "Judge" },
  { href: "/admin/users", label: "Users" },
  { href: "/admin/queue", label: "Queue" },
  { href: "/admin/log", label: "Log" },
];

/** Each page checks its viewer too, since a layout is not rendered again on navigation. */
export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  await signedInAdmin("/admin");
  return (
    <>
      <PageHeader title="Admin" />
      <SectionTabs label="Admin" tabs={TABS} />
      {children}
    </>
  );
}
