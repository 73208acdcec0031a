import { countOf, formatCount } from "@/components/ui/format";
import { BASELINE_NAMES, type Cohort, figureOf, isPartial, type Row } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";

/** A cohort's label, after the reasoner where the board is grouped by that. */
export const headingOf = ({ label, reasoner }: Cohort): string =>
  reasoner === undefined ? label : `${reasoner ?? "Reasoner not named"} · ${label}`;

/** The tasks behind a row's main figure. How many an ability should have is not known, so a partial run gives its whole count too. */
export function coverageOf({ contender, metric, figure }: Row, ability: string | undefined): string {
  const { answered, expected } = contender.report;
  const graded = figureOf(contender, metric.id)?.n ?? answered;
  const wanted = expected ?? answered;
  const whole = formatCount(graded) + (graded === wanted ? "" : ` of ${formatCount(wanted)}`);
  if (ability === undefined || !figure) return whole;
  return formatCount(figure.n) + (isPartial(contender, metric.id) ? ` (${whole} in all)` : "");
}

/** The tasks behind every row's main figure, where all rows are whole and have the same number. */
export const sharedTaskCount = memoized((rows: readonly Row[]): number | null => {
  const [count = null, ...others] = new Set(
    rows.map(({ contender, metric, figure }) => (isPartial(contender, metric.id) ? null : figure?.n)),
  );
  return others.length ? null : count;
});

/** What a row is, beyond its figures, in words that every export repeats. */
export function marksOf({ contender, metric, figure }: Row): string[] {
  return [
    contender.synthetic && "synthetic",
    !contender.isPublic && "private",
    contender.isControl && "control",
    figure && isPartial(contender, metric.id) && "partial",
    contender.baseline && `baseline: ${BASELINE_NAMES[contender.baseline]}`,
  ].flatMap((mark) => mark || []);
}

export const LENGTH_NOTE =
  "† It rests on a gap in F1 between runs whose answers differ over twofold in length, so it may measure brevity and not memory.";

export const removedNote = (runs: number): string | null =>
  runs
    ? `${countOf(runs, "run has", "runs have")} since been withdrawn or deleted, and ranks are among the rest.`
    : null;

export const rescoringNote = (runs: number): string | null =>
  runs
    ? `${countOf(runs, "run is", "runs are")} being scored again. Until then each keeps its earlier figures, and is ranked only among runs that were scored alike.`
    : null;
