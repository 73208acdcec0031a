import type { ReactNode } from "react";
import { formatBytes, formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { DECLARED_FIELDS, declaredText, textOf } from "@/lib/core/bundle";
import { namerOf } from "@/lib/core/parameters";
import type { RunView, ScoringView, Sibling } from "@/lib/site/queries/run";
import type { PastScoring } from "@/lib/site/queries/scorings";
import { fitInHeader } from "./run-header";

type Props = { run: RunView; scoring: ScoringView; siblings: readonly Sibling[]; scorings: readonly PastScoring[] };

const MOST_CHARS = 600;
const IN_HEADER = ["system", "reasoner", "benchmark", "baseline"];
const DESCRIBING = DECLARED_FIELDS.filter(({ name }) => !IN_HEADER.includes(name));

/** Only a web address becomes a link: an upload could name any scheme. */
function address(url: string | undefined): ReactNode {
  if (!url || !/^https?:\/\//i.test(url)) return url;
  return (
    <a href={url} rel="nofollow noreferrer ugc" className="link">
      {url}
    </a>
  );
}

export function RunDetails({ run, scoring: { id, manifest, report }, siblings, scorings }: Props): ReactNode {
  const links = (items: { href: string; label: string }[]): ReactNode =>
    items.length > 0 &&
    items.map(({ href, label }) => (
      <Link key={href} href={href} className="link block">
        {label}
      </Link>
    ));
  const nameOf = namerOf([report, ...siblings]);
  const whole = siblings.length
    ? [{ href: paths.experiments({ upload: run.id }), label: "Rank and plot them all" }]
    : [];
  const described = DESCRIBING.filter(({ name }) => name !== "parameters" || !fitInHeader(report.parameters));
  const details: [string, ReactNode][] = [
    ["Notes", manifest.notes],
    ["Link", address(manifest.url)],
    ...described.map(({ name, label }): [string, ReactNode] => [
      label,
      name === "judge" ? report.judge : declaredText(Reflect.get(manifest, name)),
    ]),
    ["Original", `${run.filename}, ${formatBytes(run.bytes)}, read as ${report.format}`],
    [
      "From the same upload",
      links([...siblings.map((sibling) => ({ href: paths.run(sibling.id), label: nameOf(sibling) })), ...whole]),
    ],
    [
      "Other scorings",
      links(
        scorings
          .filter((other) => other.id !== id)
          .map((other) => ({
            href: paths.run(run.id, { scoring: other.id }),
            label: `${formatDate(other.createdAt)}, ${other.keyVersion ? `key version ${other.keyVersion}` : "no key"}`,
          })),
      ),
    ],
    ...Object.entries(manifest.metadata ?? {}).map(([name, value]): [string, ReactNode] => [
      name,
      textOf(value).slice(0, MOST_CHARS),
    ]),
  ];
  return (
    <Section title="About this run">
      <dl className="space-y-3">
        {Array.from(details.entries(), ([position, [name, value]]) =>
          value ? (
            <div key={position}>
              <dt className="text-muted text-xs wrap-anywhere">{name}</dt>
              <dd className="literal">{value}</dd>
            </div>
          ) : null,
        )}
      </dl>
      <p className="border-t pt-3 text-muted text-xs">
        Re-scoring does not prove that a run took place. Memory snapshots and entropy are the submitter's own record.
      </p>
    </Section>
  );
}
