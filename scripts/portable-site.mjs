import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const HASH = /-[0-9a-f]{16}$/;

/**
 * Turbopack reaches each external package through a link with a hashed name, and `npm pack` drops links.
 * With their plain names, Node finds the packages wherever the build is installed.
 * @param {string} build
 */
export function makePortable(build) {
  const links = join(build, "node_modules");
  const names = readdirSync(links).flatMap((name) => (name.startsWith("@") ? readdirSync(join(links, name)) : name));
  const hashed = new RegExp(names.map((name) => name.replaceAll(".", "\\.")).join("|"), "g");
  for (const path of readdirSync(join(build, "server"), { recursive: true, encoding: "utf8" })) {
    if (!path.endsWith(".js")) continue;
    const file = join(build, "server", path);
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(hashed, (name) => name.replace(HASH, "")),
    );
  }
  rmSync(links, { recursive: true });
}
