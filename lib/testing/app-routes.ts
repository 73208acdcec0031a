import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const APP = resolve(import.meta.dirname, "../../app");

/** Every page and route under app/, as "METHOD /path/[segment]". */
export function appRoutes() {
  return readdirSync(APP, { recursive: true, encoding: "utf8" }).flatMap((file) => {
    const path = join("/", dirname(file)).replaceAll("\\", "/");
    if (/^page\.[jt]sx?$/.test(basename(file))) return [`GET ${path}`];
    if (!/^route\.[jt]sx?$/.test(basename(file))) return [];
    const source = readFileSync(join(APP, file), "utf8");
    const methods = source.matchAll(/(?:const|function|as) (GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g);
    return Array.from(methods, ([, method]) => `${method} ${path}`);
  });
}
