import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { version } from "@/package.json";
import { ROUTES, type Route } from "./operations";
import { Problem } from "./runs";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Parameter = {
  name: string;
  in: "path" | "query";
  required: boolean;
  description?: string;
  schema: JsonSchema;
};

/** Zod bounds every integer by the largest safe one, which tells a reader nothing. */
export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output" = "output"): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // A reply may gain fields.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return json;
}

/** A query is all text, so each parameter is described by what it is read as. */
export function parametersOf({ path, query }: Route): Parameter[] {
  const inPath = Array.from(
    path.matchAll(/\{(\w+)\}/g),
    ([, name = ""]): Parameter => ({ name, in: "path", required: true, schema: { type: "string" } }),
  );
  const inQuery = Object.entries(query?.shape ?? {}).map(([name, field]): Parameter => {
    const { description, ...schema } = jsonSchemaOf(field);
    return { name, in: "query", required: !z.safeParse(field, undefined).success, description, schema };
  });
  return [...inPath, ...inQuery];
}

const json = (schema: JsonSchema): object => ({ "application/json": { schema } });

function operationOf(route: Route): object {
  const { group, method, path, summary, description, needs, body, statuses = [200], reply } = route;
  const content = Array.isArray(reply)
    ? Object.fromEntries(reply.map((type) => [type, {}]))
    : json(jsonSchemaOf(reply));
  const sent = body && (body === "file" ? { "application/octet-stream": {} } : json(jsonSchemaOf(body, "input")));
  return {
    operationId: [method.toLowerCase(), ...(path.match(/\w+/g) ?? [])].join("-"),
    tags: [group],
    summary,
    description,
    parameters: parametersOf(route),
    security: needs ? [{ token: [] }] : [{}, { token: [] }],
    requestBody: sent && { required: true, content: sent },
    responses: {
      ...Object.fromEntries(statuses.map((status) => [status, { description: STATUS_CODES[status], content }])),
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

export function openApiDocument(siteUrl: string): object {
  const paths: Record<string, object> = {};
  for (const route of ROUTES)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  const problem = { "application/problem+json": { schema: jsonSchemaOf(Problem) } };
  return {
    openapi: "3.1.0",
    info: { title: "Memboard", version, license: { name: "Apache 2.0", identifier: "Apache-2.0" } },
    servers: [{ url: `${siteUrl}/api/v1` }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer", description: "From the account page." } },
      responses: { Problem: { description: "An RFC 9457 problem. `detail` says what to do.", content: problem } },
    },
  };
}
