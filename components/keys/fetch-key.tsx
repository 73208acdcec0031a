import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import type { Benchmark } from "@/lib/core/benchmarks";
import { fetchKeyAction } from "./actions";

/** Offered only for a benchmark whose authors keep the dataset at a known address. */
export function FetchKey({ benchmark: { id, name, dataset } }: { benchmark: Benchmark }): ReactNode {
  if (!dataset) return null;
  return (
    <ActionForm
      action={fetchKeyAction}
      values={{ benchmark: id }}
      submit={`Fetch ${name}'s key`}
      className="flex max-w-md flex-wrap items-center gap-2"
    >
      {dataset.licence && <span className="order-1 text-muted text-xs">Its licence: {dataset.licence}</span>}
    </ActionForm>
  );
}
