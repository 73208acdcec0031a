import { sandboxPolicies } from "@/lib/local/sandbox";
import { Site } from "../e2e/support/site";
import { reference } from "./inputs";
import { BIN, median, msOf, node, repeat, report } from "./measure";

/** What a person waits for when the work itself is small. */
export async function startUp(): Promise<void> {
  const versions = await repeat(11, () => node(BIN, "--version"));
  report("`memboard --version` in a clone", median(versions.map(({ seconds }) => seconds)), "s", 0.1);

  const [run, key] = [
    reference("corpus/locomo-mem0-eval/memobase-0.0.37"),
    reference("corpus/keys/locomo/locomo10.json"),
  ];
  if (run && key) {
    const rounds = await repeat(7, () => node(BIN, "score", run, "--key", key));
    report("`memboard score` on a real LoCoMo file", median(rounds.map(({ seconds }) => seconds)), "s", 0.7);
  }

  const site = new Site({ MEMBOARD_SANDBOX: "on" });
  const homePage = async (): Promise<string> => (await fetch(site.url)).text();
  try {
    const seeded = async (): Promise<void> => {
      await site.start();
      const rows = async (): Promise<number> =>
        (await (await site.api("/boards/sandbox/multi-hop")).json()).rows.length;
      while ((await rows()) < sandboxPolicies.length) await new Promise((resolve) => setTimeout(resolve, 200));
    };
    report("The first start, until the sandbox's runs are on their boards", (await msOf(seeded)) / 1000, "s", 15);
    const starts = await repeat(5, async () => {
      await site.stop();
      return msOf(() => site.start().then(homePage));
    });
    report("A later start, until the home page has arrived", median(starts) / 1000, "s", 3);
  } finally {
    await site.remove();
  }
}
