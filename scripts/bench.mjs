import { installBrowser } from "./browser.mjs";
import { prepare } from "./prepare.mjs";
import { root, run } from "./run.mjs";

await prepare("tests");
installBrowser();
// Imported only now, since in a fresh clone `prepare` has just installed esbuild.
const { build } = await import("esbuild");
// It bundles helpers from e2e/support, which find the CLI by a relative path. So it must lie two folders deep too.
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
