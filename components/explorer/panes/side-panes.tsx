import clsx from "clsx";
import type { ReactNode } from "react";
import type { StepReply } from "@/lib/site/api/episodes";
import type { Noun } from "@/lib/site/explorer/noun";
import { usePosition } from "../position";
import { useReply } from "../use-reply";
import { api, type Side } from "../view";
import { capital, storyDay, UNDATED } from "../wording";
import { Compaction, Memory, MemorySwitch } from "./memory";
import { Pane, Remark } from "./pane";
import { Trail } from "./trail";
import { Transcript } from "./transcript";

/** `paired` stacks the panes in one column, beside another run's. */
type Props = { side: Side; step: number; noun: Noun; paired: boolean; retrieved: ReactNode };

/** Steps ahead are fetched before they are asked for, and so is the one behind. */
const NEIGHBOURS = [1, -1, 2];

/** One run at one step. */
export function SidePanes({ side, step, noun, paired, retrieved }: Props): ReactNode {
  const { source, outline, hasSnapshots } = side;
  const { view } = usePosition();
  const at = outline.findIndex((each) => each.step === step);
  const loading = useReply<StepReply>(
    at < 0 ? null : api.step(source, step, view),
    NEIGHBOURS.flatMap((away) => outline[at + away] ?? []).map((next) =>
      api.step(source, next.step, { ...view, from: undefined, turn: undefined }),
    ),
  );
  const { reply } = loading;
  const shown = reply?.step ?? step;
  const here = outline.find((each) => each.step === shown);
  const undated = here?.undated && UNDATED[here.undated];
  const values = api.stepValues(source, shown);
  const trail = api.trail(source, view);
  const absent = at < 0 && (
    <Remark>
      This run has no {noun} {step}.
    </Remark>
  );
  const compaction = here && <Compaction step={here} hasSnapshots={hasSnapshots} />;
  const hasSecondColumn = hasSnapshots || retrieved || trail;
  return (
    <section
      aria-label={paired ? `${side.system}, run ${source.run}` : `The ${noun}`}
      className={clsx(
        "grid min-h-0 min-w-0 gap-px",
        paired ? "grid-rows-[auto_auto_1fr]" : "lg:grid-rows-[minmax(0,1fr)]",
        !paired && hasSecondColumn && "md:grid-cols-2",
      )}
    >
      {paired && <p className="truncate bg-sunken px-4 py-1.5 font-semibold">{side.system}</p>}
      <Pane
        title={undated?.name ?? `${capital(noun)} ${shown}`}
        note={storyDay(here?.time)}
        banner={!hasSnapshots && compaction}
        loading={loading}
        showing={reply}
        className={paired ? "h-64" : "max-lg:max-h-[70dvh]"}
      >
        {absent}

        {undated ? (
          <Remark>{undated.meaning}</Remark>
        ) : (
          reply && <Transcript key={shown} reply={reply} values={values} />
        )}
      </Pane>
      <div className="flex min-h-0 min-w-0 flex-col gap-px empty:hidden *:last:grow">
        {hasSnapshots && (
          <Pane
            title={undated ? "Memory" : `Memory after ${noun} ${shown}`}
            note={reply?.memory.allPinned && <span title="Always in the reasoner's context">all pinned</span>}
            actions={<MemorySwitch />}
            banner={compaction}
            loading={loading}
            showing={reply}
            className={paired ? "h-96" : "max-lg:max-h-[70dvh] lg:flex-1"}
          >
            {absent}

            {reply && <Memory memory={reply.memory} values={values} quoted={side.quoted} />}
          </Pane>
        )}
        {(trail || retrieved) && (
          <div
            className={clsx(
              "flex min-h-0 flex-col gap-px *:grow",
              paired ? "max-h-72" : "max-lg:max-h-[70dvh]",
              !paired && hasSnapshots && ["lg:grow-0!", trail ? "lg:h-[45%]" : "lg:max-h-[36%]"],
            )}
          >
            {trail ? <Trail url={trail} step={step} noun={noun} outline={outline} /> : retrieved}
          </div>
        )}
      </div>
    </section>
  );
}
