// node scripts/write-migration.mjs NAME
// Writes the SQL that takes the catalog from the last migration's schema to today's.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PROVIDERS } from "./providers.mjs";
import { schemaDiff } from "./schema-diff.mjs";

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the migration: node scripts/write-migration.mjs add-notes");

const prisma = `${import.meta.dirname}/../prisma`;
const snapshot = `${prisma}/migrations/migrated.prisma`;
const before = existsSync(snapshot) ? readFileSync(snapshot, "utf8") : undefined;
const after = readFileSync(`${prisma}/schema.prisma`, "utf8");

for (const provider of PROVIDERS) {
  const folder = `${prisma}/migrations/${provider}`;
  mkdirSync(folder, { recursive: true });
  const number = String(readdirSync(folder).length + 1).padStart(4, "0");
  writeFileSync(`${folder}/${number}-${name}.sql`, await schemaDiff(provider, before, after));
}
copyFileSync(`${prisma}/schema.prisma`, snapshot);
