import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { countOf, formatCount, formatWithUnit } from "@/components/ui/format";
import { Term } from "@/components/ui/term";
import type { Manifest } from "@/lib/core/bundle";
import type { Provenance } from "@/lib/core/entropy/analysis";
import type { Noun } from "@/lib/site/explorer/noun";
import { formatNats, PERCENT } from "./nats";

const RECOMPUTED =
  "The server worked each value out from the uploaded log-probabilities. Those list only the likeliest tokens, so a value is a lower bound.";
const OWN =
  "The upload gave bare figures, with no log-probabilities to work them out from. Their unit is taken to be nats.";

type Props = { provenance: Provenance; probe: Manifest["probe"]; noun: Noun };

export function ProvenanceNote({ provenance, probe, noun }: Props): ReactNode {
  const { recomputed, probes, leftOut, unprobed, truncated, coverage, slack } = provenance;
  const other = recomputed ? "the submitter's own" : "recomputed";
  return (
    <div className="space-y-1.5 text-muted">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Badge tone={recomputed ? "good" : "warn"}>
          <Term meaning={recomputed ? RECOMPUTED : OWN}>{recomputed ? "recomputed" : "the submitter's own"}</Term>
        </Badge>
        {truncated > 0 && (
          <Badge tone="warn">
            <Term meaning="These replies hit their length cap, so their entropy covers only the start. They still count.">
              {formatCount(truncated)} truncated
            </Term>
          </Badge>
        )}
        <span className="min-w-0 wrap-anywhere">
          {countOf(probes, "probe")} of <span className="text-ink">{probe?.model ?? "an unnamed model"}</span>
          {coverage !== null && `, listing ${formatWithUnit(coverage, PERCENT)} of the probability`}
          {slack !== null && slack >= 0.0005 && `. The upper bound is ${formatNats(slack)} nats higher on average`}.
          {unprobed > 0 && ` No value on ${countOf(unprobed, noun)}.`}
          {leftOut > 0 && ` Left out: ${countOf(leftOut, "value")}, being ${other}, and so perhaps on another scale.`}
        </span>
      </div>
      <p>
        <Term name="entropy">Belief entropy</Term> depends on the tokenizer and the question, so its values compare only
        within this run.
      </p>
    </div>
  );
}
