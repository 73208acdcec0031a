import type { ReactNode } from "react";
import type { JsonSchema } from "@/lib/site/api/openapi";

export type Field = { name: string; schema: JsonSchema; required?: boolean; description?: string };

const DEEPEST = 2;

const schemasIn = (...found: unknown[]): JsonSchema[] =>
  found.flat().filter((one): one is JsonSchema => typeof one === "object" && one !== null);

function typeOf(schema: JsonSchema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(" | ");
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const [item] = schemasIn(schema.items, schema.additionalProperties);
  if (item && !schema.properties) return `${schema.type === "array" ? "list" : "map"} of ${typeOf(item)}`;
  return [schema.type ?? "any"].flat().join(" | ");
}

/** An object's fields, also where it is nullable or the item of a list or map. */
export function fieldsOf(schema: JsonSchema): Field[] {
  if (!schema.properties) return schemasIn(schema.anyOf, schema.items, schema.additionalProperties).flatMap(fieldsOf);
  return Object.entries(schema.properties).flatMap(([name, field]) =>
    schemasIn(field).map((found) => ({ name, schema: found, description: found.description })),
  );
}

export function SchemaFields({ fields, depth = 1 }: { fields: readonly Field[]; depth?: number }): ReactNode {
  return (
    <ul className={depth > 1 ? "mt-1 space-y-1 border-l pl-4" : "space-y-1"}>
      {fields.map(({ name, schema, required, description }) => {
        const inner = fieldsOf(schema);
        return (
          <li key={name} className="wrap-anywhere">
            <code className="font-semibold">{name}</code>{" "}
            <span className="text-muted">
              {typeOf(schema)}
              {required && ", required"}
              {schema.default !== undefined && `, by default ${JSON.stringify(schema.default)}`}
              {inner.length > 0 && depth === DEEPEST && ` {${inner.map((field) => field.name).join(", ")}}`}
            </span>{" "}
            {description}
            {inner.length > 0 && depth < DEEPEST && <SchemaFields fields={inner} depth={depth + 1} />}
          </li>
        );
      })}
    </ul>
  );
}
