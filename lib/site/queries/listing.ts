import { PAGE_SIZE } from "@/lib/site/api/paging";
import { catalogProvider } from "@/lib/site/store/environment";

export type Listed<Row> = { total: number; rows: Row[] };

export const pageOf = ({ page }: { page: number }): { skip: number; take: number } => ({
  skip: (page - 1) * PAGE_SIZE,
  take: PAGE_SIZE,
});

/** A text filter that ignores letter case. SQLite does so by itself, and its Prisma client rejects the `mode` option. */
export const containing = (text: string): { contains: string } => ({
  contains: text,
  ...(catalogProvider() === "postgresql" && { mode: "insensitive" }),
});
