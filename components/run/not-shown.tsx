import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { paths } from "@/components/ui/paths";

/** A report shows only so many tracks or abilities, so that an upload with thousands still opens at once. */
export const MOST_SHOWN = 50;

export function NotShown({ run, count, nouns }: { run: string; count: number; nouns: [string, string] }): ReactNode {
  if (count <= MOST_SHOWN) return null;
  return (
    <p className="text-muted">
      <a href={`/api/v1${paths.run(run)}`} className="link">
        The report as JSON
      </a>{" "}
      has {countOf(count - MOST_SHOWN, `more ${nouns[0]}`, `more ${nouns[1]}`)}.
    </p>
  );
}
