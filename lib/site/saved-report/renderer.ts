import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "@/lib/site/store/package-root";
import type { SavedReport } from "./content";

export type Renderer = (report: SavedReport) => Promise<string>;

/**
 * A report as one HTML file. The renderer is components/saved-report/render.tsx, which is built beside the command line:
 * `lib` may not import components, and Next lets no route render them to text.
 */
export const renderReport: Renderer = async (report) => {
  const built = pathToFileURL(join(packageRoot(), "dist/report.mjs")).href;
  const { render }: { render: Renderer } = await import(/* turbopackIgnore: true */ built);
  return render(report);
};
