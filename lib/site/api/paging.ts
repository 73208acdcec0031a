import { z } from "zod";

export const PAGE_SIZE = 50;

export const PageQuery = z.object({ page: z.coerce.number().int().min(1).max(1_000_000).default(1) });

/** PostgreSQL's text cannot hold a NUL. */
export const ShortText = z
  .string()
  .trim()
  .max(200)
  .regex(/^[^\0]*$/, "expected text with no NUL");

export const SearchQuery = PageQuery.extend({ q: ShortText.optional().describe("Text to look for.") });

export const Paged = z.object({ page: z.int(), size: z.int(), total: z.int() });
