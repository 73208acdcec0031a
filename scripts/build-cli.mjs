// node scripts/build-cli.mjs [report]
import { rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { root } from "./run.mjs";
import { contentOf } from "./stamps.mjs";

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

/** Packages that few scorings need. Each gets a file of its own. */
const LARGE = ["undici", "gpt-tokenizer/encoding/cl100k_base", "gpt-tokenizer/encoding/o200k_base"];

/**
 * Leaves out those, and what the other commands load of the site.
 * @type {import("esbuild").Plugin}
 */
const scoringOnly = {
  name: "scoring-only",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      if (kind !== "entry-point" && LARGE.includes(path)) return { path: `./${basename(path)}.cjs`, external: true };
      return kind === "dynamic-import" && path.startsWith("@/lib/site/") ? { external: true } : undefined;
    }),
};

// All other packages are bundled, since finding their many files is most of a short command's time.
const external = Object.keys(JSON.parse(contentOf("package.json")).dependencies);

/** @type {import("esbuild").BuildOptions} */
const forNode = {
  absWorkingDir: root,
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  platform: "node",
  format: "esm",
  bundle: true,
  // Names are kept, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [englishOnly],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
};

if (process.argv[2] === "report") {
  // The renderer of saved reports holds React and the site's components. It stands apart, so that only a report loads it.
  await build({
    ...forNode,
    entryPoints: { report: "components/saved-report/render.tsx" },
    define: { "process.env.NODE_ENV": '"production"' },
  });
} else {
  rmSync(`${root}/dist`, { recursive: true, force: true });
  await build({
    ...forNode,
    entryPoints: {
      cli: "lib/cli/main.ts",
      worker: "lib/site/worker/worker-process.ts",
      thread: "lib/local/pipeline/thread.ts",
      renderer: "lib/site/server/renderer-process.ts",
    },
    splitting: true,
    external,
  });
  // `score` and `compare` again, as one script, which is the only form whose compiled code every Node can keep.
  await build({
    ...forNode,
    entryPoints: { scoring: "lib/cli/main.ts", ...Object.fromEntries(LARGE.map((name) => [basename(name), name])) },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    banner: { js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
    define: { "import.meta.url": "ownUrl" },
    supported: { "dynamic-import": false },
    plugins: [englishOnly, scoringOnly],
    external,
  });
}
