import { z } from "zod";

/**
 * A record's schema as generated code, cut down to the fields that are required or that some record has had. A run's
 * lines use a few of some thirty fields, and checking that the rest are absent would take most of the time.
 */
class Narrowed {
  private readonly used = new Set<string>();
  private compiled: z.ZodType | undefined;

  constructor(private readonly whole: z.ZodObject) {}

  /** Notes that a record has this field. False if the schema does not know it. */
  admit(field: string): boolean {
    if (this.used.has(field)) return true;
    if (!Object.hasOwn(this.whole.shape, field)) return false;
    this.used.add(field);
    this.compiled = undefined;
    return true;
  }

  get schema(): z.ZodType {
    this.compiled ??= this.compile();
    return this.compiled;
  }

  private compile(): z.ZodType {
    const { shape } = this.whole;
    const mask: Record<keyof typeof shape, true> = {};
    for (const field in shape) if (this.used.has(field) || !(shape[field] instanceof z.ZodOptional)) mask[field] = true;
    return z.compile(this.whole.pick(mask));
  }
}

const bySchema = new Map<z.ZodObject, Narrowed>();

export function narrowedOf(schema: z.ZodObject): Narrowed {
  const known = bySchema.get(schema);
  if (known) return known;
  const narrowed = new Narrowed(schema);
  bySchema.set(schema, narrowed);
  return narrowed;
}
