import { type Command, Option } from "commander";
import { z } from "zod";
import { InputError, parseAt } from "@/lib/core/bundle";
import { declaredBy, withDeclaringFlags } from "./declaring";
import { IN_ARGUMENTS, memoryOption } from "./flags";
import { concludeComparison, withGateFlags } from "./gate";
import { Progress } from "./progress";

const Flags = z
  .object({
    url: z.url({ protocol: /^https?$/, error: "expected an address such as http://localhost:3000" }),
    token: z.string().trim(),
    memory: z.string().optional(),
    publish: z.boolean().optional(),
    json: z.boolean().optional(),
    against: z.string().regex(/^\w+$/, "expected a run's id, which is the last part of its page's address").optional(),
    metric: z.string().optional(),
    markdown: z.boolean().optional(),
    failOnRegression: z.boolean().optional(),
  })
  .refine(({ against, metric, markdown, failOnRegression }) => against || !(metric || markdown || failOnRegression), {
    path: ["against"],
    error: "expected the id of the run to compare with, since --metric, --markdown and --fail-on-regression need one",
  });

const HELP = `
Examples:
  memboard submit results.json --url http://localhost:3000 --token "$(memboard token me@example.org)"
  MEMBOARD_URL=https://board.example.org MEMBOARD_TOKEN=… memboard submit run/ --publish --json
  memboard submit run/ --against REFERENCE_ID --fail-on-regression --markdown

Exits with 0 if clean or with warnings only, 1 on an error finding or a regression that is to fail, and 2 if the run could not be sent or read.`;

export function submitCommand(program: Command): void {
  const command = program
    .command("submit")
    .description("Upload a run to a site, and wait for its report")
    .argument("<path>", "a result file, folder or archive")
    .addOption(new Option("--url <url>", "the site's address").env("MEMBOARD_URL").makeOptionMandatory())
    .addOption(new Option("--token <token>", "an API token").env("MEMBOARD_TOKEN").makeOptionMandatory())
    .addOption(memoryOption())
    .option("--publish", "make the run and its traces public")
    .option("--json", "print the report as JSON, with the run's id and url")
    .option("--against <id>", "compare it with this run on the site")
    .addHelpText("after", HELP);
  withDeclaringFlags(withGateFlags(command)).action(submit);
}

async function submit(path: string, given: unknown): Promise<void> {
  const flags = parseAt(Flags, given, IN_ARGUMENTS);
  const { url, token, memory, publish, json, against } = flags;
  const [{ bodyAt }, { Client }] = await Promise.all([import("@/lib/site/api/body"), import("@/lib/site/api/client")]);
  const { declared } = await declaredBy(given);
  const client = new Client(url.replace(/\/+$/, ""), token);
  const body = await bodyAt(path);
  const store = memory === undefined ? null : await bodyAt(memory);
  const progress = new Progress();
  const showing =
    (what: string, size: number) =>
    (sent: number): void =>
      progress.show(`${what}: ${Math.min(100, Math.floor((100 * sent) / size))}%`);
  const id = await client.upload(body, { ...declared, publish }, showing("Uploading", body.size));
  if (store) await client.addMemory(id, store, showing("Uploading the memory store", store.size));

  const run = await client.finished(id, ({ status, recordsRead }) =>
    status === "queued" ? progress.show("Waiting in the queue") : progress.showScoring(recordsRead),
  );
  progress.clear();

  const page = `${client.url}/runs/${id}`;
  if (run.error || !run.report)
    throw new InputError({ file: null }, run.error?.message ?? "", `The upload is kept at ${page}`);
  const comparison = against === undefined ? undefined : await client.compare(against, id, flags.metric);
  const changes =
    comparison &&
    `${await concludeComparison(comparison, flags)}\n\nWhat changed: ${client.url}/compare?runs=${against},${id}`;
  const { printReport, setExitCode } = await import("./print-report");
  if (flags.markdown) {
    setExitCode(run.report);
    return console.log(changes);
  }
  await printReport({ id, url: page, siblings: run.siblings, ...run.report, comparison }, json);
  if (changes && !json) console.log(changes);
  if (!json) console.log(`${run.published ? "Published" : "Private until you publish it"}: ${page}`);
}
