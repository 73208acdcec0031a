import type { ReactNode } from "react";
import type { Diagnosis, Mark, MixUp, Passage } from "@/lib/core/diagnosis";
import { shortened } from "@/lib/site/explorer/ends";
import { excerptOf } from "@/lib/site/explorer/excerpt";
import { ExcerptText } from "../excerpt-text";
import { type StepLinks, Where } from "./cause";

const SOURCES = { transcript: "Said", memory: "In memory", retrieved: "Retrieved" } as const;
const NEAREST = { transcript: "Said", memory: "Nearest in memory", retrieved: "Nearest retrieved" } as const;

type QuoteProps = StepLinks & { passage: Passage; label?: string; lost?: Mark[] };

/** A passage with its matched words marked or, given `lost`, with those words struck out. */
function Quote({
  passage: { source, step, text, marks },
  label = SOURCES[source],
  lost,
  ...links
}: QuoteProps): ReactNode {
  const { pieces } = excerptOf(text, undefined, lost ?? marks, 2000);
  const shown = lost
    ? pieces.map((piece) => (piece.marked ? { text: piece.text, change: "removed" as const } : piece))
    : pieces;
  return (
    <figure className="min-w-0 border-edge border-l-2 pl-3">
      <figcaption className="text-muted text-xs leading-5">
        {label}
        {step !== null && (
          <>
            , <Where step={step} {...links} />
          </>
        )}
        {lost && " · struck words were lost"}
      </figcaption>
      <ExcerptText excerpt={{ pieces: shown }} fold={300} />
    </figure>
  );
}

/** The turn that told the fact beside what memory made of it, so that a reader can judge the cause. */
export function Evidence({ diagnosis, ...links }: StepLinks & { diagnosis: Diagnosis }): ReactNode {
  const { telling, nearest } = diagnosis.facts[diagnosis.fact ?? 0] ?? {};
  const kept = nearest?.passage ?? (diagnosis.passage?.source === "transcript" ? null : diagnosis.passage);
  // A store that keeps turns word for word would show the same words twice.
  const isRepeated = telling && kept?.text.includes(telling.text);
  const lost = nearest?.lost.length && diagnosis.cause && diagnosis.cause !== "unknown" ? nearest.lost : undefined;
  if (!telling && !kept) return null;
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(min(15rem,100%),1fr))] gap-x-4 gap-y-2">
      {telling && !isRepeated && <Quote passage={telling} lost={lost} {...links} />}
      {kept && <Quote passage={kept} label={nearest && NEAREST[kept.source]} {...links} />}
    </div>
  );
}

/** Where a wrong answer seems to come from. */
export function MixUpNote({ mixUp: { kind, speaker, passage }, ...links }: StepLinks & { mixUp: MixUp }): ReactNode {
  const name = shortened(speaker, 40);
  return (
    <div className="space-y-1">
      <p className="wrap-anywhere">
        {kind === "other-speaker"
          ? `The answer matches something told by the other speaker, ${name}.`
          : `The answer matches something told in another ${links.noun}.`}
      </p>
      <Quote passage={passage} label={name ? `Said by ${name}` : undefined} {...links} />
    </div>
  );
}
