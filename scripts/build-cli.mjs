import { rmSync } from "node:fs";
import { build } from "esbuild";

const root = `${import.meta.dirname}/..`;

/**
 * zod's messages in some fifty other languages would be read at every start.
 * @type {import("esbuild").Plugin}
 */
const englishOnly = {
  name: "english-only",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

rmSync(`${root}/dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: "lib/cli/main.ts", worker: "lib/site/worker/worker-process.ts" },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  platform: "node",
  format: "esm",
  bundle: true,
  splitting: true,
  // Names are kept, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [englishOnly],
  // Small packages are bundled, since finding their many files is most of a short command's time.
  external: ["better-sqlite3", "next", "pg", "pg-boss", "pino", "@aws-sdk/*", "@prisma/*"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
