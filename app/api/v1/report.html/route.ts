import { SavedReportQuery } from "@/lib/site/api/saved-report";
import { textDownload } from "@/lib/site/http/download";
import { queryOf, route } from "@/lib/site/http/route";
import { savedReportFor } from "@/lib/site/queries/saved-report";
import { renderReport } from "@/lib/site/saved-report/renderer";

export const GET = route(async ({ request, viewer }) => {
  const query = queryOf(SavedReportQuery.omit({ task: true }), request);
  // A task's id may hold a comma, so each comes in a parameter of its own.
  const task = new URL(request.url).searchParams.getAll("task").filter(Boolean);
  const report = await savedReportFor(viewer, { ...query, task });
  const name = report.runs.some((run) => run.report.synthetic) ? "synthetic-report" : "report";
  return textDownload(`${query.runs.slice(0, 2).join("-")}-${name}.html`, "text/html", [await renderReport(report)]);
});
