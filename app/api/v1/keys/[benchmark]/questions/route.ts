import { zipDownload } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { exportKey } from "@/lib/pipeline/key-export";
import { requireCurrentKey } from "@/lib/store/keys";

export const GET = route<{ benchmark: string }>(async ({ params: { benchmark } }) =>
  zipDownload(`${benchmark}-questions.zip`, exportKey((await requireCurrentKey(benchmark)).key)),
);
