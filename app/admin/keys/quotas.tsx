import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { dailyQuotaOf } from "@/lib/site/queries/benchmarks";
import type { BenchmarkKeys } from "@/lib/site/queries/keys";
import { quotaAction } from "./actions";

export async function Quotas({ keys }: { keys: readonly BenchmarkKeys[] }): Promise<ReactNode> {
  const guarded = keys.filter(({ versions }) => versions.some(({ hidden, inUse }) => hidden && inUse));
  if (guarded.length === 0) return null;
  const quotas = await Promise.all(guarded.map(({ benchmark }) => dailyQuotaOf(benchmark)));
  return (
    <Section
      title="Daily quotas"
      description="Runs that a hidden key grades for each user in 24 hours. Each tells a little of the key. 0 takes no more."
    >
      <div className="card divide-y">
        {guarded.map(({ benchmark: { id, name } }, at) => (
          <ActionForm
            key={id}
            action={quotaAction}
            values={{ benchmark: id }}
            submit="Set quota"
            className="flex flex-wrap items-end gap-2 p-5"
          >
            <TextField
              label={`Quota of ${name}`}
              name="quota"
              type="number"
              min={0}
              max={10_000}
              required
              defaultValue={quotas[at]}
            />
          </ActionForm>
        ))}
      </div>
    </Section>
  );
}
