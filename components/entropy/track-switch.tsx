import type { ReactNode } from "react";
import { Switch } from "@/components/ui/tabs";
import { type Benchmark, trackName } from "@/lib/core/benchmarks";

type Props = { benchmark: Benchmark; tracks: readonly string[]; current?: string; hrefOf: (track: string) => string };

export function TrackSwitch({ benchmark, tracks, current, hrefOf }: Props): ReactNode {
  if (tracks.length < 2) return null;
  const tabs = tracks.map((id) => ({ href: hrefOf(id), label: trackName(benchmark, id), current: id === current }));
  return (
    <div>
      <Switch label="Track" tabs={tabs} />
    </div>
  );
}
