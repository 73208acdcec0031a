import { z } from "zod";
import { isObject } from "./values";

/** The most characters in a declared text. */
export const NAME_CHARS = 200;
export const MOST_PAIRS = 50;

/** What flags, forms, the API's reference and the history need to know of a declared field. */
type Traits = {
  label: string;
  /** A sentence or two, shown under the form's field and in `--help`. */
  hint: string;
  /** Its place in the forms: in plain sight, behind "more", or in Settings alone. Left out, it has a form of its own. */
  form?: "main" | "more" | "settings";
  /** It describes the run and changes no grade, so a correction uses none of a hidden key's attempts. */
  onlyDescribes?: true;
  /**
   * Which runs it holds for: only the upload's lead run, or all of the upload's runs.
   * Left out, it also holds for a baseline given with `--against`.
   */
  holdsFor?: "lead" | "upload";
  /** The flag, where it is not the field's name in kebab case. A field of pairs takes it as a query parameter too. */
  flag?: string;
};

type Kind =
  | { kind: "text"; valueName: string }
  | { kind: "choice"; choices: Record<string, string> }
  /** `whenOn` is how the history says that it was turned on. */
  | { kind: "switch"; whenOn: string }
  | { kind: "pairs" };

export type FieldTraits = Traits & Kind;

export const traitsOfField = z.registry<FieldTraits>();

function field<Schema extends z.ZodType>(schema: Schema, traits: FieldTraits): z.ZodOptional<Schema> {
  const described = schema.optional().describe(traits.hint);
  traitsOfField.add(described as z.ZodType, traits);
  return described;
}

const Short = z.string().trim().min(1).max(NAME_CHARS, `expected at most ${NAME_CHARS} characters`);

export const textField = (traits: Traits & { valueName?: string }): z.ZodOptional<typeof Short> =>
  field(Short, { kind: "text", valueName: "name", ...traits });

export const choiceField = <Schema extends z.ZodEnum>(
  schema: Schema,
  traits: Traits & { choices: Record<z.output<Schema>, string> },
): z.ZodOptional<Schema> => field(schema, { kind: "choice", ...traits });

const Switch = z.union([z.boolean(), z.stringbool()]);

export const switchField = (traits: Traits & { whenOn: string }): z.ZodOptional<typeof Switch> =>
  field(Switch, { kind: "switch", ...traits });

/** `NAME=VALUE` texts, as a list or one on each line, become a record. Its names are sorted, so equal records are stored alike. */
function readPairs(given: unknown, context: z.RefinementCtx): unknown {
  const byName = (pairs: [string, unknown][]): object =>
    Object.fromEntries(pairs.sort(([a], [b]) => Number(a > b) - Number(a < b)));
  if (isObject(given)) return byName(Object.entries(given));
  const lines = [given].flat().flatMap((text) => String(text).split("\n"));
  const pairs = lines
    .filter((line) => line.trim())
    .map((line): [string, string] => {
      const at = line.indexOf("=");
      if (at < 1) context.addIssue({ code: "custom", message: "expected NAME=VALUE" });
      return [line.slice(0, at).trim(), line.slice(at + 1)];
    });
  return byName(pairs);
}

const Pairs = z.preprocess(
  readPairs,
  z
    .record(Short, z.union([Short, z.number().transform(String), z.boolean().transform(String)]).pipe(z.string()))
    .refine((pairs) => Object.keys(pairs).length <= MOST_PAIRS, `expected ${MOST_PAIRS} pairs at most`),
);

/** A record of texts: a repeated flag or query parameter, a line each in a form, an object in JSON. */
export const pairsField = (traits: Traits): z.ZodOptional<typeof Pairs> => field(Pairs, { kind: "pairs", ...traits });

/** A declared value as forms and query strings hold it. */
export function declaredText(value: unknown, separator = "\n"): string {
  if (!isObject(value)) return String(value ?? "");
  return Object.entries(value)
    .map(([name, content]) => `${name}=${content}`)
    .join(separator);
}
