import { PAGE_SIZE } from "@/lib/site/api/paging";
import { catalogProvider } from "@/lib/site/store/environment";

export type Listed<Row> = { total: number; rows: Row[] };

export const pageOf = ({ page }: { page: number }): { skip: number; take: number } => ({
  skip: (page - 1) * PAGE_SIZE,
  take: PAGE_SIZE,
});

/** In either case. SQLite ignores case by itself, and refuses to be told. */
export const containing = (text: string): { contains: string } => ({
  contains: text,
  ...(catalogProvider() === "postgresql" && { mode: "insensitive" }),
});
