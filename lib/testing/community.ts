import { join } from "node:path";
import { bodyAt } from "@/lib/site/api/body";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { submitRun } from "@/lib/site/commands/submit-run";
import { catalog } from "@/lib/site/store/catalog";
import { takeJob } from "@/lib/site/store/queue";
import { scoreJob } from "@/lib/site/worker/score-job";
import { folderWith } from "./files";
import { quizKey } from "./quiz";

export const owner = { user: { id: "owner", name: "Owner", role: "member" } } as const;

export async function newViewer(id: string, role: "member" | "admin" = "member") {
  return { user: await catalog().user.create({ data: { id, name: id, email: `${id}@example.org`, role } }) };
}

export async function workOffQueue() {
  for (let job = await takeJob(); job; job = await takeJob()) await scoreJob(job);
}

/** Uploads files as the API does, and scores them. */
export async function submitFiles(
  files: Record<string, unknown>,
  { viewer = owner, declared = {}, publish = true } = {},
) {
  const { stream } = await bodyAt(folderWith(files));
  const id = await submitRun(viewer, { filename: "run.tar", body: { bytes: stream }, declared, publish });
  await workOffQueue();
  return id;
}

export async function addKeyVersion(tasks: object[] = quizKey(40), hidden = true) {
  const location = join(folderWith({ "key.jsonl": tasks }), "key.jsonl");
  await addKeyFile("quiz", { location, name: "key.jsonl" }, { hidden });
  await workOffQueue();
}
