import { join } from "node:path";
import type { Source } from "@/lib/local/files";
import { receive } from "@/lib/site/store/receive";
import { withScratch } from "@/lib/site/store/scratch";

/** Lends a small file from a form to the same readers that the CLI uses. */
export function withFormFile<T>(file: File, use: (source: Source) => Promise<T>): Promise<T> {
  return withScratch(async (scratch) => {
    const { location } = await receive({ bytes: file.stream() }, join(scratch, "file"));
    return use({ location, name: file.name, scratch });
  });
}
