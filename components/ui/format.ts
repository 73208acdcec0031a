import type { Metric } from "@/lib/core/benchmarks";
import type { Estimate } from "@/lib/core/bundle";
import { countOf, formatCount } from "@/lib/core/format-count";

export type Unit = Pick<Metric, "unit">;

export { countOf, formatCount };

/** A fixed number of decimals for each unit, so that a column lines up on the point. A percentage comes without its sign. */
export function formatValue(value: number, { unit }: Unit): string {
  if (unit === "tokens") return formatCount(value);
  if (unit === "percent") return (value * 100).toFixed(1);
  // Decimals say nothing of a figure in the thousands.
  const text = Math.abs(value) >= 1000 ? formatCount(value) : value.toFixed(unit === "ratio" ? 2 : 3);
  return unit === "ratio" ? `${text}×` : text;
}

/** For a figure that stands alone, with no column heading to give its unit. */
export const formatWithUnit = (value: number, metric: Unit): string =>
  formatValue(value, metric) + (metric.unit === "percent" ? "%" : "");

/** With its sign, unless it rounds to nothing. */
export function signed(value: number, format: (size: number) => string): string {
  const size = format(Math.abs(value));
  return /[1-9]/.test(size) ? `${value < 0 ? "−" : "+"}${size}` : size;
}

export const formatSigned = (value: number, metric: Unit): string => signed(value, (size) => formatValue(size, metric));

/** Only the difference between two runs that score the same on every task has no width. */
export function formatInterval({ low, high }: Estimate, metric: Unit, format = formatValue): string {
  if (low === 0 && high === 0) return "identical";
  return low === null || high === null ? "interval unknown" : `${format(low, metric)} to ${format(high, metric)}`;
}

let days: Intl.DateTimeFormat | undefined;

export function formatDate(date: Date): string {
  // Made on first use, since it loads the locale's calendar, which a page's script would otherwise wait for.
  days ??= new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
  return days.format(date);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power > 1 ? 1 : 0)} ${["B", "KB", "MB", "GB"][power]}`;
}
