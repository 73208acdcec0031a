import { installBrowser } from "./browser.mjs";
import { prepare } from "./prepare.mjs";
import { runTool } from "./run.mjs";

await prepare("tests");
installBrowser();
runTool("biome", ["check", "--error-on-warnings", "."], { output: 1 });
runTool("tsc", [], { output: 1 });
runTool("vitest", ["run"], { output: 1 });
runTool("playwright", ["test"], { output: 1 });
