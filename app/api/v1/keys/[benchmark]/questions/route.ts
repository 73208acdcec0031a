import { questionFiles } from "@/lib/site/commands/export-questions";
import { zipDownload } from "@/lib/site/http/download";
import { route } from "@/lib/site/http/route";

export const GET = route<{ benchmark: string }>(async ({ params: { benchmark } }) =>
  zipDownload(`${benchmark}-questions.zip`, await questionFiles(benchmark)),
);
