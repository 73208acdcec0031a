import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "./sqlite";

test("only one file imports a driver, since the wrong one crashes the process", () => {
  const importers = ["app", "bench", "components", "e2e", "lib", "scripts"]
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)))
    .filter((path) => /(?<!\.d)\.(tsx?|mjs)$/.test(path) && /from "better-sqlite/.test(readFileSync(path, "utf8")));
  expect(importers.filter((path) => !path.endsWith("sqlite.test.ts"))).toEqual([join("lib/local/sqlite.ts")]);
});

test("this Node's driver keeps text whole, and has full-text search and functions of our own", () => {
  const db = openDatabase(":memory:").function("twice", (text) => `${text}${text}`);
  db.exec("CREATE VIRTUAL TABLE notes USING fts5(text)").prepare("INSERT INTO notes VALUES (?)").run("red\0kayak 🛶");
  expect(db.prepare("SELECT twice(text) FROM notes('red')").pluck().get()).toBe("red\0kayak 🛶red\0kayak 🛶");
  db.close();
});
