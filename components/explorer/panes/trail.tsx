import clsx from "clsx";
import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import type { StepOutline } from "@/lib/core/trace";
import type { TrailReply } from "@/lib/site/api/episodes";
import type { Noun } from "@/lib/site/explorer/noun";
import { ExcerptText } from "../excerpt-text";
import { ViewLink } from "../position";
import { useReply } from "../use-reply";
import { capital, UNDATED } from "../wording";
import { OPS } from "./memory";
import { Pane, Remark } from "./pane";

type Props = { url: string; step: number; noun: Noun; outline: readonly StepOutline[] };

const MOST_EVENTS = 1000;

/** Each mention of what is followed and each edit to it, as links to their steps. */
export function Trail({ url, step: current, noun, outline }: Props): ReactNode {
  const loading = useReply<TrailReply>(url);
  const { events = [], label } = loading.reply ?? {};
  const undated = new Map(outline.slice(-2).map(({ step, undated }) => [step, undated && UNDATED[undated].name]));
  const said = events.filter(({ op }) => op === "say").length;
  return (
    <Pane
      title="Following"
      note={label && `“${label}” · ${countOf(said, "mention")}, ${countOf(events.length - said, "edit")}`}
      loading={loading}
      showing={`${current} ${label}`}
      actions={
        <ViewLink to={{ follow: undefined, entry: undefined }} className="link shrink-0 text-xs">
          Stop following
        </ViewLink>
      }
    >
      {events.length === 0 && (
        <Remark>{loading.waiting ? "Reading the episode…" : `No ${noun} speaks of it, and no memory held it.`}</Remark>
      )}
      <ol>
        {events.slice(0, MOST_EVENTS).map(({ step, op, text }, at) => (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: the list is replaced whole
            key={at}
            data-current={step === current || undefined}
            className="flex gap-3 border-line/60 border-b px-4 py-1.5 data-current:shadow-[inset_2px_0_var(--color-accent)]"
          >
            <ViewLink to={{ step }} className="link w-19 shrink-0 self-start text-xs leading-5 tabular-nums">
              {undated.get(step) ?? `${capital(noun)} ${step}`}
            </ViewLink>
            <span className={clsx("w-14 shrink-0 font-medium text-xs leading-5", op !== "say" && OPS[op].tone)}>
              {op === "say" ? "Said" : OPS[op].name}
            </span>
            <p className="min-w-0">
              <ExcerptText excerpt={text} fold={300} />
            </p>
          </li>
        ))}
      </ol>
      {events.length > MOST_EVENTS && <Remark>The first {countOf(MOST_EVENTS, "event")} are listed.</Remark>}
    </Pane>
  );
}
