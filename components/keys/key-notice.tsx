import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Viewer } from "@/lib/site/auth/access";
import { keyInUse } from "@/lib/site/queries/keys";

type Props = { viewer: Viewer; benchmark: string; track: string };

/** Tells a board's reader that its key has changed, and that a board in two parts is only on its way to the new one. */
export async function KeyNotice({ viewer, benchmark, track }: Props): Promise<ReactNode> {
  const key = await keyInUse(viewer, benchmark, track);
  if (!key || (key.version === 1 && !key.waiting)) return null;
  const href = `/keys/${benchmark}/${key.version}`;
  if (!key.waiting)
    return (
      <p className="text-muted">
        Graded by key version {key.version}
        {key.excluded > 0 && `, which excludes ${countOf(key.excluded, "disputed task")}`}.{" "}
        <Link href={href} className="link">
          See what it changed
        </Link>
      </p>
    );
  return (
    <Callout
      tone="warn"
      title={`${countOf(key.waiting, "run is", "runs are")} being scored again under key version ${key.version}`}
      actions={
        <Link href={href} className="button">
          Follow the changes
        </Link>
      }
    >
      Until that is done, runs under the new key are ranked apart from the rest, so no rank here is final.
    </Callout>
  );
}
