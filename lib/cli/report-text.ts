import { BASELINE_NAMES } from "@/lib/core/boards/gains";
import {
  describePlace,
  type Estimate,
  type Figure,
  type Finding,
  type RunReport,
  type TrackReport,
} from "@/lib/core/bundle";
import type { LocalRun } from "@/lib/local/pipeline/local-gains";
import { printable } from "./output";

const number = (value: number): string => value.toFixed(4);
const count = (value: number): string => value.toLocaleString("en");
const estimate = ({ value, low, high }: Estimate): string =>
  `${number(value)}  ${low === null || high === null ? "(no interval)     " : `[${number(low)}, ${number(high)}]  `}`;
const figureLine = (label: string, figure: Figure, width: number): string =>
  `${label.padEnd(width)}${estimate(figure)}n = ${count(figure.n)}`;

function trackLines({ track, answered, expected, metrics }: TrackReport): string[] {
  const labels = Object.entries(metrics).flatMap(([id, { abilities }]) => [id, ...Object.keys(abilities)]);
  const width = Math.max(8, ...labels.map(({ length }) => length)) + 6;
  return [
    "",
    `${track}: ${count(answered)}${expected === null ? "" : ` of ${count(expected)}`} tasks`,
    ...Object.entries(metrics).flatMap(([id, metric], index) => [
      `${figureLine(`  ${id}`, metric, width)}  ${metric.trust}`,
      ...(metric.gain ? [`${"    gain".padEnd(width)}${estimate(metric.gain).trimEnd()}`] : []),
      ...Object.entries(index === 0 ? metric.abilities : {}).map(([ability, figure]) =>
        figureLine(`    ${ability}`, figure, width),
      ),
    ]),
  ];
}

function findingLines({ severity, code, message, remedy, ...place }: Finding): string[] {
  const where = describePlace(place);
  return [`${severity} ${code}${where && ` (${where})`}: ${message}`, ...(remedy ? [`  ${remedy}`] : [])];
}

/** The report for a person. Intervals are 95%. */
export function reportText(report: RunReport): string {
  const causes = Object.entries(report.causes).map(([cause, tasks]) => `${count(tasks)} ${cause}`);
  const agreed = report.claims.filter(({ outcome }) => outcome === "agrees").length;
  const lines = [
    `${report.system}${report.reasoner ? ` with ${report.reasoner}` : ""}${report.synthetic ? " (synthetic)" : ""}`,
    `${report.benchmark ?? "No known benchmark"}, read as ${report.format}`,
    ...report.tracks.flatMap(trackLines),
    "",
    ...(causes.length ? [`Failures: ${causes.join(", ")}`] : []),
    ...(report.claims.length ? [`Claims: ${agreed} of ${report.claims.length} confirmed`] : []),
    ...report.findings.flatMap(findingLines),
  ];
  return printable(`${lines.join("\n").trimEnd()}\n`);
}

export function gainText(baseline: LocalRun["gainOver"]): string {
  if (!baseline) return "";
  const kind = baseline.kind
    ? `a ${BASELINE_NAMES[baseline.kind]} baseline`
    : "which does not declare itself a baseline";
  return printable(`Gains are over ${baseline.system}, ${kind}.\n`);
}
