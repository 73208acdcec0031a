import type { ReactNode } from "react";
import { Pager } from "@/components/ui/pager";
import { type Query, withQuery } from "@/components/ui/paths";
import { PAGE_SIZE } from "@/lib/site/api/paging";

type Props = { path: string; query: Query & { page: number }; total: number };

export function ListPager({ path, query, total }: Props): ReactNode {
  const hrefOf = (page: number): string => withQuery(path, { ...query, page });
  return (
    (total > PAGE_SIZE || query.page > 1) && <Pager page={query.page} size={PAGE_SIZE} total={total} hrefOf={hrefOf} />
  );
}
