// node scripts/build-cli.mjs [report]
import { rmSync } from "node:fs";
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
    // All other packages are bundled, since finding their many files is most of a short command's time.
    external: Object.keys(JSON.parse(contentOf("package.json")).dependencies),
  });
}
