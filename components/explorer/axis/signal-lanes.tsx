import { type ReactNode, useMemo } from "react";
import { formatSigned } from "@/components/ui/format";
import { Term } from "@/components/ui/term";
import type { SignalReply } from "@/lib/site/api/episodes";
import { usePosition } from "../position";
import { useReply } from "../use-reply";
import { api, DEFAULT_ALPHA, type Source } from "../view";
import { Curve, rangeOf, type Series } from "./curve";
import { Lane, Value } from "./lane";

type Props = { source: Source; steps: readonly number[]; position: number };

/** MMPO's dense reward and group-relative advantage for this trial. */
export function SignalLanes({ source, steps, position }: Props): ReactNode {
  const { view, go } = usePosition();
  const { alpha = DEFAULT_ALPHA } = view;
  const { reply, error } = useReply<SignalReply>(api.signal(source, view));
  const [rewards, advantages] = useMemo(() => {
    const byStep = new Map(reply?.steps.map((signal) => [signal.step, signal]));
    const plotOf = (name: "reward" | "advantage", ...including: number[]) => {
      const values = steps.map((step) => byStep.get(step)?.[name] ?? null);
      const series: Series = values.map((value) => (value === null ? undefined : { value }));
      return { series, range: rangeOf([series], ...including) };
    };
    return [plotOf("reward", reply?.outcome ?? 0), plotOf("advantage", -1, 1)];
  }, [reply, steps]);
  const [reward, advantage] = [rewards.series[position], advantages.series[position]];
  return (
    <>
      <Lane
        label={
          <>
            <Term meaning="MMPO's dense reward: α · σ(−entropy), plus the trial's outcome.">Reward</Term>
            <span className="ml-auto tabular-nums">α {alpha.toFixed(2)}</span>
            <input
              type="range"
              aria-label="α, the weight of entropy"
              min={0}
              max={2}
              step={0.05}
              value={alpha}
              onChange={({ target }) => go({ alpha: target.valueAsNumber }, "fluid")}
              className="w-16 accent-accent"
            />
          </>
        }
        reading={
          error ??
          (reward && (
            <>
              <Value>{reward.value.toFixed(3)}</Value> with outcome {reply?.outcome?.toFixed(2)}
            </>
          ))
        }
        height="h-9"
      >
        <Curve {...rewards} shape="line" className="text-muted" />
      </Lane>
      <Lane
        label={
          <Term meaning="How far this trial's rewards, from this step to its end, stand above or below those of the other trials, in standard deviations.">
            Advantage
          </Term>
        }
        reading={
          advantage && (
            <>
              <Value>{formatSigned(advantage.value, { unit: "number" })}</Value> among {reply?.trials} trials
            </>
          )
        }
        height="h-9"
      >
        <Curve {...advantages} shape="bars" className="text-accent/60" />
      </Lane>
    </>
  );
}
