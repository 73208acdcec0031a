import type { Metric } from "./metric";

// A verdict may mark any dimensions. Those that the definition does not list become metrics of their own.

const PREFIX = "rubric.";
const LONGEST_NAME = 60;
const MOST_DIMENSIONS = 20;

const idOf = (dimension: string): string =>
  PREFIX +
  dimension
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, LONGEST_NAME);

function metricFor(id: string, measure: string): Metric {
  const words = id.slice(PREFIX.length).replaceAll("-", " ");
  return {
    id,
    name: words.charAt(0).toUpperCase() + words.slice(1),
    description: `The judge's mark for ${words}, from 0 to 5, as a share of 5. The benchmark does not list this dimension.`,
    range: [0, 1],
    direction: "higher",
    unit: "percent",
    grader: "judge",
    measure,
    aggregation: "mean",
    listed: true,
  };
}

/** The metrics that a rubric with these dimensions needs besides the known ones. */
export function metricsForRubric(known: readonly Metric[], dimensions: readonly string[]): Metric[] {
  const added: Metric[] = [];
  let room = MOST_DIMENSIONS - known.filter(({ id }) => id.startsWith(PREFIX)).length;
  for (const measure of dimensions.map((name) => name.toLowerCase())) {
    // A rubric's own "score" gives way to the mean of its marks.
    if (room <= 0 || measure === "score" || known.some((one) => one.grader === "judge" && one.measure === measure))
      continue;
    const id = idOf(measure);
    if (id === PREFIX || [...known, ...added].some((one) => one.id === id)) continue;
    added.push({ ...metricFor(id, measure), overshoots: known[0]?.overshoots });
    room--;
  }
  return added;
}

/** The unlisted dimensions that these reports have figures on, the most common first. */
export function dimensionsIn(reports: readonly { metrics: object }[]): Metric[] {
  const uses = new Map<string, number>();
  for (const { metrics } of reports)
    for (const id in metrics) if (id.startsWith(PREFIX)) uses.set(id, (uses.get(id) ?? 0) + 1);
  return [...uses]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_DIMENSIONS)
    .map(([id]) => metricFor(id, id.slice(PREFIX.length)));
}
