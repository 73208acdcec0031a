// @ts-nocheck: the WASM engine's glue code ships no types.
import { readFileSync } from "node:fs";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { schemaFor } from "./providers.mjs";

// The WASM engine needs no download and no database, unlike the native one.
const wasm = readFileSync(`${import.meta.dirname}/../node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm`);
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
glue.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/**
 * The SQL between two texts of the schema.
 * @param {string} provider
 * @param {string | undefined} before
 * @param {string} after
 * @returns {Promise<string>}
 */
export async function schemaDiff(provider, before, after) {
  const forProvider = (schema) => schemaFor(provider, schema);
  const side = (schema) =>
    schema ? { tag: "schemaDatamodel", files: [{ path: "schema", content: forProvider(schema) }] } : { tag: "empty" };
  const noDatabase = {
    provider: provider === "sqlite" ? "sqlite" : "postgres",
    adapterName: "none",
    connect: async () => noDatabase,
    connectToShadowDb: async () => noDatabase,
    executeRaw: async () => 0,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeScript() {},
    dispose() {},
  };
  const adapter = bindMigrationAwareSqlAdapterFactory(noDatabase);
  const engine = await glue.SchemaEngine.new({ datamodels: [["schema", forProvider(after)]] }, () => {}, adapter);
  const filters = { externalTables: [], externalEnums: [] };
  const { stdout } = await engine.diff({ from: side(before), to: side(after), script: true, exitCode: null, filters });
  // A run and its scoring point at each other, so a restore can check neither until both are in.
  return provider === "sqlite" ? stdout : stdout.replaceAll(/(ADD CONSTRAINT .* FOREIGN KEY .*);/g, "$1 DEFERRABLE;");
}
