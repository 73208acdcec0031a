import { rmSync } from "node:fs";
import { build } from "esbuild";

const root = `${import.meta.dirname}/..`;

rmSync(`${root}/dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: "lib/cli/main.ts", worker: "lib/work/worker-process.ts" },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  platform: "node",
  format: "esm",
  bundle: true,
  splitting: true,
  // Small packages are bundled, since finding their many files is most of a short command's time.
  external: ["better-sqlite3", "next", "pg", "pg-boss", "pino", "@aws-sdk/*", "@prisma/*"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
