// node scripts/write-data-fixture.mjs
// Keeps a small data folder of this version, written through the real site, which every later version must open.
// It needs Node 22.13 or later.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./run.mjs";
import { contentOf } from "./stamps.mjs";

const fixtures = join(root, "lib/site/store/fixtures");
const out = join(fixtures, `data-${JSON.parse(contentOf("package.json")).version}`);
const input = join(fixtures, "input");
const bin = join(root, "bin/memboard.mjs");
const env = { PATH: process.env.PATH, HOME: process.env.HOME, NODE_ENV: process.env.NODE_ENV };
Object.assign(env, { PORT: "0", MEMBOARD_DATA: out, MEMBOARD_SANDBOX: "off" });

/** @param {string[]} args */
const memboard = (...args) => execFileSync(process.execPath, [bin, ...args], { env, cwd: input, encoding: "utf8" });

rmSync(out, { recursive: true, force: true });
memboard("benchmark", "add", "benchmark.json");
memboard("key", "add", "moves", "key.jsonl");
const token = memboard("token", "member@example.org").trim();

const server = spawn(process.execPath, [bin, "serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
try {
  const link = new URL(String(await once(server.stdout, "data")).match(/http\S+\/join\S+/)?.[0] ?? "");
  const joined = await fetch(`${link.origin}/api/auth/sign-up/email`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      origin: link.origin,
      "x-memboard-invitation": link.searchParams.get("token") ?? "",
    },
    body: JSON.stringify({ name: "Admin", email: "admin@example.org", password: "a long test password" }),
  });
  if (!joined.ok) throw new Error(await joined.text());
  memboard("submit", "run", "--url", link.origin, "--token", token, "--publish");
  while (!existsSync(join(out, "indexes")) || !readdirSync(join(out, "indexes")).length) await sleep(100);
} finally {
  server.kill();
  await once(server, "exit");
}

// Closing the last connection folds the write-ahead log into the file.
const { DatabaseSync } = createRequire(import.meta.url)("node:sqlite");
new DatabaseSync(join(out, "catalog.db")).close();
for (const name of ["auth-secret", "scratch"]) rmSync(join(out, name), { recursive: true });
writeFileSync(join(out, "token.txt"), `${token}\n`);
console.log(`Wrote ${out}`);
