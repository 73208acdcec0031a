import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { root } from "./run.mjs";
import { contentOf } from "./stamps.mjs";

const build = join(root, ".next");
const packages = join(build, "node_modules");

const HASH = /-[0-9a-f]{16}$/;

/** @param {string} ending */
const serverFiles = (ending) =>
  readdirSync(join(build, "server"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(build, "server", path));

/** Turbopack reaches each external package through a link with a hashed name, and `npm pack` drops links. */
function dropHashedNames() {
  const names = readdirSync(packages).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(packages, name)) : name,
  );
  const hashed = new RegExp(names.map((name) => name.replaceAll(".", "\\.")).join("|"), "g");
  for (const file of serverFiles(".js"))
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(hashed, (name) => name.replace(HASH, "")),
    );
  rmSync(packages, { recursive: true });
}

/** The parts of Next that only build a site, or serve one in development. They are most of its size. */
const NOT_FOR_SERVING =
  /^(esm|docs|bundle-analyzer|compiled.(webpack|babel|next-devtools|@vercel|terser))|-experimental|\.dev(elopment)?\.js$|\.(map|d\.ts)$/;

/** All of Next that serving may need. Its lists of loaded files miss those that a custom server uses to start it. */
function filesOfNext() {
  const folder = join(root, "node_modules/next/dist");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => !NOT_FOR_SERVING.test(path)).map((path) => join(folder, path));
}

/** Copies into the build the packages' files that Next lists as loaded by its server or by a page. */
function copyLoadedFiles() {
  const lists = [join(build, "next-server.js.nft.json"), ...serverFiles(".nft.json")];
  /** @type {(list: string) => string[]} */
  const filesIn = (list) =>
    JSON.parse(readFileSync(list, "utf8")).files.map((/** @type {string} */ path) => join(dirname(list), path));
  // The command line shares the dependencies, so each must be there once. sharp resizes images, which no page asks for.
  const leftOut = [...Object.keys(JSON.parse(contentOf("package.json")).dependencies), "sharp", "@img", ".."];
  for (const file of new Set([...lists.flatMap(filesIn), ...filesOfNext()])) {
    const path = relative(join(root, "node_modules"), file).replaceAll(sep, "/");
    if (leftOut.some((name) => path.startsWith(`${name}/`)) || !statSync(file).isFile()) continue;
    mkdirSync(dirname(join(packages, path)), { recursive: true });
    copyFileSync(file, join(packages, path));
  }
}

/** Makes the built site run wherever it is installed, with only the package's `dependencies` beside it. */
export function makePortable() {
  dropHashedNames();
  copyLoadedFiles();
}
