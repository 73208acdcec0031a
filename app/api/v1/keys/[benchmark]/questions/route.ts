import { zipDownload } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { questionFiles } from "@/lib/work/export-questions";

export const GET = route<{ benchmark: string }>(async ({ params: { benchmark } }) =>
  zipDownload(`${benchmark}-questions.zip`, await questionFiles(benchmark)),
);
