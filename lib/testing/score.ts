import { Pack } from "@/lib/local/pack";
import { type LocalWork, reportOf, withLocalRuns } from "@/lib/local/pipeline";

/** Runs the real pipeline on a path, and returns the report with all that the lead run's pack holds. */
export function score(path: string, options: Omit<LocalWork, "path"> = {}) {
  return withLocalRuns({ path, ...options }, (runs) => {
    const report = reportOf(runs.map((run) => run.report));
    const pack = Pack.open(runs[0].pack);
    const tasks = [...pack.rows()].map((row) => pack.detail(row));
    const episodes = pack
      .episodes()
      .map(({ id, trial }) => ({ ...pack.episode(id, trial), steps: [...pack.steps(id, trial)] }));
    pack.close();
    const metric = (track: string, id: string) => report.tracks.find((found) => found.track === track)?.metrics[id];
    return { report, tasks, episodes, metric, codes: report.findings.map(({ code }) => code) };
  });
}
