import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import type { Benchmark } from "@/lib/core/benchmarks";
import { isAdmin, type Viewer } from "@/lib/site/auth/access";
import { FetchKey } from "./fetch-key";

/** Says what cannot be checked without a key, and lets an admin put that right. */
export function MissingKey({ benchmark, viewer }: { benchmark: Benchmark; viewer: Viewer }): ReactNode {
  const remedies = isAdmin(viewer) && (
    <>
      <FetchKey benchmark={benchmark} />
      <Link href={`/admin/keys?benchmark=${benchmark.id}`} className="button">
        Add a key file
      </Link>
    </>
  );
  return (
    <Callout actions={remedies}>
      This site has no <Term name="key">key</Term> for this track, so it could not check the gold answers, the abilities
      or that these are the benchmark's own tasks. Figures rest on what each upload holds, and are{" "}
      <Term name="checked">checked</Term> at best.
    </Callout>
  );
}
