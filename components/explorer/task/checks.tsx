import clsx from "clsx";
import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import type { Check } from "@/lib/core/bundle";
import { shortened } from "@/lib/site/explorer/ends";
import { excerptOf } from "@/lib/site/explorer/excerpt";
import { ExcerptText } from "../excerpt-text";
import { Pane, Remark } from "../panes/pane";
import { api } from "../view";

const MOST_CHECKS = 100;

const weightOf = ({ passed, counts }: Check): number => (passed ? 2 : counts === false ? 1 : 0);

function detailOf({ detail, expects }: Check): string {
  if (detail || !expects) return detail ?? "";
  return "say" in expects ? `Say “${expects.say}”` : `${expects.call} ${JSON.stringify(expects.arguments)}`;
}

/** What the environment verified, the failures first. */
export function Checks({ title, checks, values }: { title: string; checks: Check[]; values?: string }): ReactNode {
  const ordered = checks.map((check, at) => ({ ...check, at })).sort((a, b) => weightOf(a) - weightOf(b));
  const note = `${checks.filter(({ passed }) => passed).length} of ${checks.length} passed`;
  return (
    <Pane title={title} note={note} className="card max-h-52 overflow-clip">
      <ul className="py-1.5">
        {ordered.slice(0, MOST_CHECKS).map((check) => (
          <li key={check.at} className="flex gap-2 px-4 py-0.5">
            <span
              role="img"
              aria-label={check.passed ? "Passed" : "Failed"}
              className={clsx("w-3 shrink-0 font-bold", check.passed ? "text-good" : "text-bad")}
            >
              {check.passed ? "✓" : "✗"}
            </span>
            <p className="min-w-0 space-x-3 wrap-anywhere">
              <span className={clsx(!check.passed && "font-medium")}>{shortened(check.name, 300)}</span>
              {check.counts === false && <span className="text-muted text-xs">does not count</span>}
              <span className="text-muted text-xs">
                <ExcerptText
                  excerpt={excerptOf(detailOf(check), `result.checks.${check.at}`, [], 2000)}
                  values={values}
                  fold={200}
                />
              </span>
            </p>
          </li>
        ))}
      </ul>
      {values && checks.length > MOST_CHECKS && (
        <Remark>
          <a href={api.value(values, "result.checks")} className="link">
            Open all {countOf(checks.length, "check")}
          </a>
        </Remark>
      )}
    </Pane>
  );
}
