import { installBrowser } from "./browser.mjs";
import { prepare } from "./prepare.mjs";
import { root, run } from "./run.mjs";

await prepare("tests");
installBrowser();
// In a fresh clone, it was installed only a moment ago.
const { build } = await import("esbuild");
// Two folders deep, like the helpers that it shares with the browser tests, which find the CLI from where they stand.
const outfile = `${root}/test-results/bench/main.mjs`;
await build({
  absWorkingDir: root,
  entryPoints: ["bench/main.ts"],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
run(process.execPath, [outfile, ...process.argv.slice(2)], { output: 1 });
