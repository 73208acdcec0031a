import type { ComponentProps, ReactNode } from "react";
import { KeepFresh } from "@/components/judge/keep-fresh";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/paths";
import { judgeOverview, opinionOverview, type TrackWork } from "@/lib/site/judge/overview";
import type { JudgeSettings } from "@/lib/site/judge/settings";
import { TrackWorkItem } from "./track-work";

const nameOf = ({ benchmark, track }: TrackWork): string => `${benchmark.id}/${track.id}`;
const isBusy = ({ isAtWork, rescoring }: TrackWork): boolean => isAtWork || rescoring > 0;

/** The page refreshes itself while any of these tracks has work under way. */
function TrackList<Work extends TrackWork>({
  overview,
  model,
  partsOf,
}: {
  overview: readonly Work[];
  model: string;
  partsOf: (work: Work) => Pick<ComponentProps<typeof TrackWorkItem>, "badge" | "sizeLink">;
}): ReactNode {
  return (
    <>
      <ul className="card divide-y">
        {overview.map((work) => (
          <TrackWorkItem key={nameOf(work)} work={work} model={model} {...partsOf(work)} />
        ))}
      </ul>
      {overview.some(isBusy) && <KeepFresh />}
    </>
  );
}

export async function VerdictTracks({ settings }: { settings: JudgeSettings }): Promise<ReactNode> {
  const overview = await judgeOverview(settings);
  if (overview.length === 0) {
    return (
      <EmptyState title="No run is on a judged track">
        There are prompts for LoCoMo, LongMemEval, MemGym's CodeQA and deep research, LifeSide's emotional
        companionship, and any track of your own with a <code>judgePrompt</code>.
      </EmptyState>
    );
  }
  return (
    <TrackList
      overview={overview}
      model={settings.model}
      partsOf={({ prompt }) => ({ badge: <Badge>prompt {prompt}</Badge> })}
    />
  );
}

export async function OpinionTracks({
  settings,
  sized,
}: {
  settings: JudgeSettings;
  sized?: string;
}): Promise<ReactNode> {
  const overview = await opinionOverview(settings, sized);
  if (overview.length === 0) {
    return (
      <EmptyState title="No fact is in doubt">
        A track is listed here once a run that may be sent records its memory or what it retrieved, and matching words
        leaves room for error.
      </EmptyState>
    );
  }
  return (
    <TrackList
      overview={overview}
      model={settings.model}
      partsOf={(work) => ({
        badge: (
          <Badge>
            {countOf(work.inDoubt, "task")} in doubt
            {work.settled > 0 && `, ${formatCount(work.settled)} with an opinion`}
          </Badge>
        ),
        sizeLink: (
          <Link href={withQuery("/admin/judge", { opinions: nameOf(work) })} scroll={false} className="button">
            Count the calls
          </Link>
        ),
      })}
    />
  );
}
