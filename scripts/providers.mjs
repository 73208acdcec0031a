export const PROVIDERS = ["sqlite", "postgresql"];

/**
 * The one schema, as a provider needs it. PostgreSQL's default, jsonb, would reorder a report's metrics and refuse some text.
 * @param {string} provider
 * @param {string} schema
 */
export function schemaFor(provider, schema) {
  if (provider === "sqlite") return schema;
  return schema.replaceAll("sqlite", provider).replaceAll(/^ +\w+ +Json\??/gm, "$& @db.Json");
}
