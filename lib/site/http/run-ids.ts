import { z } from "zod";

/** The runs that an address lists: separated by commas or, as a form sends them, repeated. */
export const RunIds = z
  .union([z.string(), z.array(z.string())])
  .default([])
  .transform((given) => [...new Set([given].flat().flatMap((ids) => ids.split(",")))].filter(Boolean));
