import { z } from "zod";
import { Id, InputError, isObject, type Place, parseAt, textOf } from "@/lib/core/bundle";
import { type Row, readJson, readRows, type UploadFile } from "@/lib/local/files";
import type { Search, Write } from "./write";

export const isOtlp = (file: UploadFile): boolean => file.has("resourceSpans");

/** OTLP wraps each value in an object that names its type, such as `{"intValue": "3"}`. */
function unwrap(value: unknown): unknown {
  if (!isObject(value)) return undefined;
  const { arrayValue: list, kvlistValue: map } = value;
  if (isObject(list)) return Array.isArray(list.values) ? list.values.map(unwrap) : [];
  if (isObject(map)) return Attributes.safeParse(map.values).data;
  return value.stringValue ?? value.intValue ?? value.doubleValue ?? value.boolValue;
}

const Attributes = z
  .array(z.object({ key: z.string(), value: z.unknown().optional() }))
  .default([])
  .transform((pairs): Write["fields"] => Object.fromEntries(pairs.map(({ key, value }) => [key, unwrap(value)])));

const Span = z.object({
  traceId: z.string().default(""),
  spanId: z.string().default(""),
  parentSpanId: z.string().default(""),
  startTimeUnixNano: z.coerce.number().default(0),
  attributes: Attributes,
  status: z.object({ code: z.union([z.number(), z.string()]).optional() }).default({}),
});
type Span = z.infer<typeof Span>;

const Export = z.object({
  resourceSpans: z
    .array(z.object({ scopeSpans: z.array(z.object({ spans: z.array(Span).default([]) })).default([]) }))
    .default([]),
});

const Records = z.array(
  z.object({
    id: Id.nullish(),
    content: z.unknown().optional(),
    metadata: z.record(z.string(), z.unknown()).nullish(),
  }),
);

/** A collector's file exporter writes an export to a line. Other tools write one document. */
async function* spansIn(file: UploadFile): AsyncGenerator<[Span, Place]> {
  const isList = file.isJsonLines() || file.opener() === "[";
  const rows: AsyncIterable<Row> | Row[] = isList
    ? readRows(file)
    : [{ value: await readJson(file), place: { file: file.path } }];
  for await (const { value, place } of rows)
    for (const { scopeSpans } of parseAt(Export, value, place).resourceSpans)
      for (const { spans } of scopeSpans) for (const span of spans) yield [span, place];
}

/** The records are structured where the SDK can do that, and a JSON string where it cannot. */
function recordsOf({ attributes, spanId }: Span, place: Place): z.infer<typeof Records> | undefined {
  const given = attributes["gen_ai.memory.records"];
  try {
    return given === undefined ? undefined : Records.parse(typeof given === "string" ? JSON.parse(given) : given);
  } catch (cause) {
    const remedy = "If it was cut short, raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT and record the run again.";
    throw new InputError(place, `gen_ai.memory.records of span ${spanId} is not a list of records.`, remedy, { cause });
  }
}

const LONGEST_CLUE = 200;
const DEEPEST_PARENT = 50;

const cluesOn = ({ attributes }: Span): Write["fields"] =>
  Object.fromEntries(
    Object.entries(attributes).filter(
      ([name, value]) =>
        !/^gen_ai\.(memory\.(record|query)|usage|request|operation)/.test(name) && textOf(value).length < LONGEST_CLUE,
    ),
  );

/** A span's attributes over those of its ancestors, which is where a harness names the session that it is feeding in. */
async function inheritance(file: UploadFile): Promise<(span: Span) => Write["fields"]> {
  const spans = new Map<string, { parent: string; clues: Write["fields"] }>();
  for await (const [span] of spansIn(file))
    spans.set(span.traceId + span.spanId, {
      parent: span.parentSpanId && span.traceId + span.parentSpanId,
      clues: cluesOn(span),
    });
  return (span) => {
    let fields = cluesOn(span);
    let above = span.parentSpanId ? spans.get(span.traceId + span.parentSpanId) : undefined;
    for (
      let depth = 0;
      above && depth < DEEPEST_PARENT;
      depth++, above = above.parent ? spans.get(above.parent) : undefined
    )
      fields = { ...above.clues, ...fields };
    return fields;
  };
}

const hasFailed = ({ status, attributes }: Span): boolean =>
  status.code === 2 || status.code === "STATUS_CODE_ERROR" || "error.type" in attributes;

/** The memory spans of OpenTelemetry's GenAI conventions. */
export async function* writesInSpans(file: UploadFile): AsyncGenerator<Write | Search> {
  const fieldsOf = await inheritance(file);
  let withContent = 0;
  for await (const [span, place] of spansIn(file)) {
    const { attributes } = span;
    const [, verb, ofStore] = textOf(attributes["gen_ai.operation.name"]).match(/^(\w+?)_memory(_store)?$/) ?? [];
    if (!verb || hasFailed(span) || (ofStore && verb !== "delete")) continue;
    const records = recordsOf(span, place);
    const named = textOf(attributes["gen_ai.memory.record.id"]) || undefined;
    if (verb === "search") {
      const found = records?.map(({ id, content }) => ({ id: id ?? undefined, text: textOf(content) }));
      if (found) yield { op: "search", query: textOf(attributes["gen_ai.memory.query.text"]), found };
      continue;
    }
    const order = span.startTimeUnixNano;
    const common = { labels: [], order, fields: { ...fieldsOf(span), time: Math.floor(order / 1e6) } };
    const op = verb === "delete" ? "delete" : verb === "create" ? "add" : "update";
    for (const { id, content, metadata } of records ?? []) {
      const own = id ?? (records?.length === 1 ? named : undefined);
      withContent++;
      yield { ...common, op, id: own, text: textOf(content), fields: { ...common.fields, ...metadata } };
    }
    if (op !== "delete" || records?.length) continue;
    if (named) yield { ...common, op, id: named, text: "" };
    // A delete that counts its records and names none removed some that cannot be known, and not the whole store.
    else if (ofStore || !("gen_ai.memory.record.count" in attributes)) yield { ...common, op: "clear", text: "" };
  }
  if (withContent > 0) return;
  const remedy = "gen_ai.memory.records is opt-in: turn on content capture, and record the run again.";
  throw new InputError({ file: file.path }, "no span in it says what was written to memory.", remedy);
}
