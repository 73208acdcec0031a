import clsx from "clsx";
import { memo, type ReactNode, useMemo } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { Term } from "@/components/ui/term";
import type { Entropy } from "@/lib/core/entropy/entropy";
import { predictsSafe } from "@/lib/core/stats/predicts-safe";
import type { StepOutline } from "@/lib/core/trace";
import { compactionText, isCompaction } from "../wording";
import { Curve, rangeOf, type Series } from "./curve";
import { centreOf, Lane, Sign, Value } from "./lane";

/** One run's steps by position on the axis. */
export type Aligned = readonly (StepOutline | undefined)[];
type Props = { own: Aligned; position: number };

function EntropyReading({ entropy }: { entropy: Entropy | undefined }): ReactNode {
  if (!entropy) return "not probed here";
  const { value, upper, coverage, recomputed } = entropy;
  return (
    <>
      <Value>{value.toFixed(3)}</Value>
      {upper === null ? "" : ` to ${upper.toFixed(3)}`} nats
      <span className="md:block max-md:before:content-['_·_']">
        {recomputed ? (
          <Term meaning="The share of the probability that the listed alternatives hold. The rest is unseen, so the line is a lower bound. Given the vocabulary's size, the band reaches up to the upper bound.">
            {Math.round(100 * (coverage ?? 0))}% coverage
          </Term>
        ) : (
          <Term meaning="The upload has this figure and no usable log-probabilities, so the server could not recompute it.">
            submitter's own figure
          </Term>
        )}
      </span>
    </>
  );
}

/** Each run has a scale of its own, since entropies under different tokenizers cannot be compared. */
export function EntropyLane({ own, position }: Props): ReactNode {
  const plot = useMemo(() => {
    const series: Series = own.map((step) => step?.entropy);
    const dashed = own.every((step) => !step?.entropy?.recomputed);
    const [, top] = rangeOf([series.map((point) => point && { value: point.value })], 0);
    // A wide band would flatten the line, so it is let run off the top.
    const range = [0, Math.min(1.3 * top || Infinity, rangeOf([series], 0)[1])] as const;
    return series.some(Boolean) && { series, range, dashed };
  }, [own]);
  if (!plot) return null;
  return (
    <Lane
      label={<Term name="entropy">Belief entropy</Term>}
      reading={<EntropyReading entropy={own[position]?.entropy} />}
      height="h-18"
    >
      <Curve {...plot} shape="line" className="text-accent" />
    </Lane>
  );
}

const Compactions = memo(function Compactions({ own }: Pick<Props, "own">): ReactNode {
  return own.map((step, at) => {
    if (!step || !(isCompaction(step) || step.probSafe !== undefined)) return null;
    const [sign, tone] =
      step.probSafe === undefined
        ? ["▼", "text-muted"]
        : predictsSafe(step.probSafe)
          ? ["▽", "text-good"]
          : ["▼!", "text-bad"];
    return (
      <Sign key={step.step} at={centreOf(at, own.length)} className={clsx("top-0 font-bold text-[10px]", tone)}>
        <span title={compactionText(step)}>{sign}</span>
      </Sign>
    );
  });
});

/** Characters where there are snapshots, and else the tokens that compactions left. */
export function SizeLane({ own, position, hasSnapshots }: Props & { hasSnapshots: boolean }): ReactNode {
  const plot = useMemo(() => {
    const sizes = own.map((step) => (hasSnapshots ? step?.chars : step?.tokens?.after));
    const series: Series = sizes.map((value) => (value === undefined ? undefined : { value }));
    const isEmpty = !series.some(Boolean) && own.every((step) => step?.probSafe === undefined);
    // The top fifth is left for the signs of compactions.
    return !isEmpty && { series, range: rangeOf([series], 0, 1.25 * rangeOf([series], 0)[1]) };
  }, [own, hasSnapshots]);
  if (!plot) return null;
  const step = own[position];
  const reading = step && (
    <>
      {hasSnapshots && (
        <>
          <Value>{countOf(step.entries, "entry", "entries")}</Value> · {formatCount(step.chars)} chars
        </>
      )}
      {isCompaction(step) && (
        <span className="whitespace-nowrap md:block max-md:ml-2">
          ▼ <Term name="compaction">compaction</Term>
          {step.probSafe !== undefined && ` · MemRM: ${predictsSafe(step.probSafe) ? "safe" : "harmful"}`}
        </span>
      )}
    </>
  );
  return (
    <Lane label="Memory size" reading={reading} height="h-12">
      <Curve {...plot} shape="bars" className="text-edge" />
      <Compactions own={own} />
    </Lane>
  );
}
