import type { ReliabilityBin } from "@/lib/core/bundle";
import type { PlotSpec } from "./plot-spec";

const DIAGONAL = [0.5, 1].map((share) => ({ x: share, y: share }));

export function reliabilityOf(models: readonly { name: string; bins: ReliabilityBin[] }[]): PlotSpec {
  const lines = models.map(({ name, bins }) => ({
    name,
    line: true,
    points: bins.map(({ confidence, accuracy }) => ({ x: confidence, y: accuracy })),
  }));
  return {
    title: "Accuracy against confidence",
    caption: "Each point is a bin of rows of like confidence. Below the diagonal, a model is too sure of itself.",
    x: { label: "Confidence", unit: "percent" },
    y: { label: "Accuracy", unit: "percent" },
    series: [{ name: "Perfect calibration", points: DIAGONAL, guide: true }, ...lines],
  };
}
