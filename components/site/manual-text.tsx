import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { ManualPage } from "@/lib/site/queries/manual";

export function ManualText({
  page: { html, sections },
  isContents,
}: {
  page: ManualPage;
  isContents?: boolean;
}): ReactNode {
  return (
    <div className="mx-auto grid max-w-6xl items-start gap-x-10 gap-y-4 lg:grid-cols-[13rem_minmax(0,1fr)]">
      {!isContents && (
        <nav aria-label="On this page" className="flex flex-col gap-1.5 lg:sticky lg:top-6">
          <Link href="/docs" className="link w-fit">
            All pages
          </Link>
          {sections.map(({ id, title }) => (
            <a key={id} href={`#${id}`} className="text-muted hover:text-ink max-lg:hidden">
              {title}
            </a>
          ))}
        </nav>
      )}
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: it is our own manual, and holds no text of any user */}
      <article className="manual min-w-0 lg:col-start-2" dangerouslySetInnerHTML={{ __html: html }} />
    </div>
  );
}
