import { renderToStaticMarkup } from "react-dom/server";
import { IsSaved } from "@/components/ui/is-saved";
import type { Renderer } from "@/lib/site/saved-report/renderer";
import { ReportPage, titleOf } from "./page";
import { stylesheetFor } from "./stylesheet";

/** The browser itself then refuses to run a script or to fetch anything, whatever the file holds. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'";

/** The entry of dist/report.mjs. */
export const render: Renderer = async (report) => {
  const isSynthetic = report.runs.some((run) => run.report.synthetic);
  const page = renderToStaticMarkup(
    <html lang="en" className="print:scheme-light print:text-[12px] print:[print-color-adjust:exact]">
      {/* biome-ignore lint/style/noHeadElement: this is a file of its own, and no page of Next's */}
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>{`${titleOf(report)}${isSynthetic ? " (synthetic)" : ""} · Memboard`}</title>
      </head>
      <body className="print:bg-surface">
        <IsSaved value>
          <ReportPage report={report} />
        </IsSaved>
      </body>
    </html>,
  );
  const styles = await stylesheetFor(page);
  return `<!doctype html>${page.replace("</head>", () => `<style>${styles}</style></head>`)}`;
};
