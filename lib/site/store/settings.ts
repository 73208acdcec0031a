import type { z } from "zod";
import { catalog, type Prisma } from "./catalog";

export type Setting<Value> = { get(): Promise<Value>; set(value: Value): Promise<void> };

/** One of the site's own settings, kept in the catalog. The schema's default stands until it is set. */
export function setting<Value extends Prisma.InputJsonValue | undefined>(
  name: string,
  schema: z.ZodType<Value>,
): Setting<Value> {
  return {
    get: async () => schema.parse((await catalog().setting.findUnique({ where: { name } }))?.value),
    async set(value) {
      if (value === undefined) await catalog().setting.deleteMany({ where: { name } });
      else await catalog().setting.upsert({ where: { name }, create: { name, value }, update: { value } });
    },
  };
}
