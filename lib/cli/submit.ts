import { type Command, Option } from "commander";
import { z } from "zod";
import { InputError, parseAt } from "@/lib/core/bundle";
import { declaredBy, withDeclaringFlags } from "./declaring";
import { printReport } from "./print-report";
import { Progress } from "./progress";

const Flags = z.object({
  url: z.url({ protocol: /^https?$/, error: "expected an address such as http://localhost:3000" }),
  token: z.string().trim(),
  publish: z.boolean().optional(),
  json: z.boolean().optional(),
});

const HELP = `
Examples:
  memboard submit results.json --url http://localhost:3000 --token "$(memboard token me@example.org)"
  MEMBOARD_URL=https://board.example.org MEMBOARD_TOKEN=… memboard submit run/ --publish --json

Exits with 0 if clean or with warnings only, 1 on an error finding, and 2 if the run could not be sent or read.`;

export function submitCommand(program: Command): void {
  const command = program
    .command("submit")
    .description("Upload a run to a site, and wait for its report")
    .argument("<path>", "a result file, folder or archive")
    .addOption(new Option("--url <url>", "the site's address").env("MEMBOARD_URL").makeOptionMandatory())
    .addOption(new Option("--token <token>", "an API token").env("MEMBOARD_TOKEN").makeOptionMandatory())
    .option("--publish", "make the run and its traces public")
    .option("--json", "print the report as JSON, with the run's id and url")
    .addHelpText("after", HELP);
  withDeclaringFlags(command).action(submit);
}

async function submit(path: string, given: unknown): Promise<void> {
  const { url, token, publish, json } = parseAt(Flags, given, { file: "the command line" });
  const [{ bodyAt }, { Client }] = await Promise.all([import("@/lib/site/api/body"), import("@/lib/site/api/client")]);
  const client = new Client(url.replace(/\/+$/, ""), token);
  const body = await bodyAt(path);
  const progress = new Progress();
  const id = await client.upload(body, { ...declaredBy(given), publish }, (sent) =>
    progress.show(`Uploading: ${Math.min(100, Math.floor((100 * sent) / body.size))}%`),
  );

  const run = await client.finished(id, ({ status, recordsRead }) =>
    progress.show(
      status === "queued" ? "Waiting in the queue" : `Scoring: ${recordsRead.toLocaleString("en")} records read`,
    ),
  );
  progress.clear();

  const page = `${client.url}/runs/${id}`;
  if (run.error || !run.report)
    throw new InputError({ file: null }, run.error?.message ?? "", `The upload is kept at ${page}`);
  await printReport({ id, url: page, siblings: run.siblings, ...run.report }, json);
  if (!json) console.log(`${run.published ? "Published" : "Private until you publish it"}: ${page}`);
}
