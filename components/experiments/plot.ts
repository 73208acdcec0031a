import type { Axis, PlotSpec, Series } from "@/components/charts/plot-spec";
import { countOf } from "@/components/ui/format";
import { isComparable } from "@/lib/core/boards";
import { estimateOf, MODE, type Outcome, type Setting, SYSTEM, varyingFactors } from "@/lib/core/experiments";
import { compareValues, numberIn, SEED, valueIn, valuesOf } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";

type Axes = { x: string; y: Outcome; lines: string | null };

/** The choice of no parameter for the lines. An empty one means the default. */
export const ONE_LINE = "-";
const MOST_LINES = 14;
const MOST_GUIDES = 2;

/** What was asked for where these settings have it. Otherwise, the parameter with the most values is across, and the next draws the lines. */
export function axesOf(
  settings: readonly Setting[],
  outcomes: readonly Outcome[],
  asked: { x?: string; y?: string; lines?: string },
): Axes | null {
  const factors = varyingFactors(settings);
  const all = settings.map((setting) => setting.factors);
  const spread = (name: string): number => {
    const values = valuesOf(all, name);
    const isScale = values.length > 1 && values.every((value) => numberIn(value) !== null);
    return name === SEED ? 0 : values.length + (isScale ? settings.length : 0);
  };
  const x = factors.find((name) => name === asked.x) ?? factors.toSorted((a, b) => spread(b) - spread(a))[0];
  const y = [asked.y, `metric.${settings[0]?.cohort.metric.id}`].flatMap(
    (id) => outcomes.find((one) => one.id === id) ?? [],
  )[0];
  if (x === undefined || !y) return null;
  const drawn = settings.filter((setting) => valueIn(setting.factors, x) !== null);
  const rest = varyingFactors(drawn).filter((name) => name !== x);
  // A parameter that differs for each run, such as a folder, would leave every line a single point.
  const drawsLines = (name: string): boolean => {
    const values = valuesOf(
      drawn.map((setting) => setting.factors),
      name,
    );
    return values.length > 1 && values.length < drawn.length;
  };
  const usual = x === SYSTEM ? undefined : rest.find((name) => name === SYSTEM || drawsLines(name));
  const lines = asked.lines === ONE_LINE ? null : (rest.find((name) => name === asked.lines) ?? usual ?? null);
  return { x, y, lines };
}

/** Numbers lie on a scale, which is logarithmic where they span much. Any other values are categories. */
function scaleOf(label: string, values: readonly string[]): { axis: Axis; at(value: string): number } {
  const numbers = values.flatMap((value) => numberIn(value) ?? []);
  if (numbers.length < values.length || label === SEED)
    return { axis: { label, categories: [...values] }, at: (value) => values.indexOf(value) };
  const [least = 0, second = 0] = numbers;
  const [beforeLast = 0, most = 0] = numbers.slice(-2);
  const log = least > 0 && most >= 8 * least && most - beforeLast > 2 * (second - least);
  return { axis: { label, log, ticks: numbers }, at: (value) => numberIn(value) ?? 0 };
}

/** An outcome against a parameter. Runs of different cohorts never share a line, unless their mode is what is across. */
export function plotOf(settings: readonly Setting[], { x, y, lines }: Axes): PlotSpec {
  const known = settings.flatMap((setting) => {
    const estimate = isComparable(setting.rows[0]) && estimateOf(setting, y);
    return estimate ? { setting, estimate, value: valueIn(setting.factors, x) } : [];
  });
  const placed = known.flatMap(({ value, ...point }) => (value === null ? [] : { ...point, value }));
  const { axis, at } = scaleOf(
    x,
    valuesOf(
      placed.map(({ setting }) => setting.factors),
      x,
    ),
  );
  const protocolOf = ({ cohort, factors }: Setting): string =>
    x === MODE ? cohort.label.replace(` · ${factors[MODE]}`, "") : cohort.label;
  const hasCohorts = new Set(placed.map(({ setting }) => protocolOf(setting))).size > 1;
  const lineOf = (setting: Setting): string => {
    const parts = [
      lines && `${lines}=${valueIn(setting.factors, lines) ?? "not set"}`,
      hasCohorts && protocolOf(setting),
    ];
    return parts.filter(Boolean).join(" · ") || y.name;
  };
  const lineValue = ([first]: typeof placed): string => (first && lines && valueIn(first.setting.factors, lines)) || "";
  const groups = [...groupBy(placed, ({ setting }) => lineOf(setting))].sort(([, a], [, b]) =>
    compareValues(lineValue(a), lineValue(b)),
  );
  // Nothing lies between one system and the next, so a line would show a trend that is not there.
  const isOrdered = x !== SYSTEM;
  const series = groups.slice(0, MOST_LINES).map(([name, members]): Series => {
    const points = members.map(({ value, estimate: { value: height, low, high } }) => ({
      x: at(value),
      y: height,
      low,
      high,
    }));
    const line = isOrdered && new Set(points.map((point) => point.x)).size === points.length;
    return { name, line, whiskers: true, points: points.sort((a, b) => a.x - b.x) };
  });
  const across = placed.map(({ value }) => at(value));
  const ends = across.length ? [Math.min(...across), Math.max(...across)] : [];
  const guides = known
    .filter(({ value, setting }) => value === null && setting.rows[0].contender.baseline && !hasCohorts)
    .filter(({ setting }) => placed.some((point) => point.setting.cohort === setting.cohort))
    .slice(0, MOST_GUIDES)
    .map(
      ({ setting, estimate }, place): Series => ({
        name: setting.name,
        guide: true,
        // Guides are all grey, so the second is dashed.
        quoted: place > 0,
        points: ends.map((end) => ({ x: end, y: estimate.value })),
      }),
    );
  const leftOut = settings.length - placed.length - guides.length;
  const notes = [
    placed.some(({ estimate }) => estimate.low !== null) && "With 95% intervals.",
    isOrdered &&
      series.some(({ line }) => !line) &&
      "Points are not joined where something else varies too. A filter can hold it fixed.",
    groups.length > MOST_LINES && `The first ${MOST_LINES} of ${groups.length} lines.`,
    leftOut > 0 && `Left out, as incomplete or lacking the parameter or the figure: ${countOf(leftOut, "setting")}.`,
  ];
  const isSynthetic = placed.some(({ setting }) => setting.rows[0].contender.synthetic);
  return {
    title: `${y.name} against ${x}${isSynthetic ? " (synthetic)" : ""}`,
    caption: notes.filter(Boolean).join(" ") || undefined,
    x: axis,
    y: { label: y.name, unit: y.unit },
    series: [...series, ...guides],
  };
}
