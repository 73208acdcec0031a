import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { FileField } from "@/components/ui/field";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { signedInAdmin } from "@/lib/site/http/page";
import { benchmarkOverview } from "@/lib/site/queries/benchmarks";
import { addBenchmarkAction, delistBenchmarkAction, removeSandboxAction } from "./actions";

export const metadata: Metadata = { title: "Benchmarks" };

export default async function BenchmarksPage(): Promise<ReactNode> {
  await signedInAdmin("/admin/benchmarks");
  const { benchmarks, sandboxRuns } = await benchmarkOverview();
  return (
    <div className="grid items-start gap-8 lg:grid-cols-[22rem_1fr]">
      <div className="min-w-0 space-y-8">
        <Section
          title="Add a benchmark"
          description="To change one of your own, add it again under the same id. Its runs are then scored again."
        >
          <ActionForm action={addBenchmarkAction} submit="Add benchmark" tone="primary" className="card grid gap-4 p-5">
            <FileField
              label="Definition"
              name="file"
              required
              hint={
                <>
                  JSON with its tracks, abilities, metrics and graders.{" "}
                  <a href="/docs/benchmarks#adding-a-benchmark" className="link">
                    The manual has an example
                  </a>
                  .
                </>
              }
            />
          </ActionForm>
        </Section>
        {sandboxRuns > 0 && (
          <Section
            title="Sandbox runs"
            description={`The first start added ${countOf(sandboxRuns, "synthetic run")}. The sandbox's key and other people's runs on it stay.`}
          >
            <ActionForm
              action={removeSandboxAction}
              submit="Remove them for good"
              tone="danger"
              confirm="Remove the sandbox's reference runs? They do not come back."
            />
          </Section>
        )}
      </div>
      <Section title="On this site" description="A hidden benchmark has no boards. Its runs still open.">
        <ul className="card divide-y">
          {benchmarks.map(({ id, name, tracks, builtIn, delisted }) => (
            <li key={id} className="flex items-center justify-between gap-4 px-4 py-3">
              <div className="min-w-0">
                <p className="flex flex-wrap items-center gap-2 font-medium">
                  {name} {!builtIn && <Badge tone="accent">your own</Badge>}{" "}
                  {delisted && <Badge tone="warn">hidden</Badge>}
                </p>
                <p className="line-clamp-2 text-muted">{tracks.map((track) => track.id).join(" · ")}</p>
              </div>
              <ActionForm
                action={delistBenchmarkAction}
                values={{ benchmark: id, delisted: String(!delisted) }}
                submit={delisted ? "Show" : "Hide"}
              />
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}
