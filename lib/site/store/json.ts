import type { Prisma } from "./catalog";

/** A value as a Json column will hold it, without its undefined fields. */
export function toJson(value: object): Prisma.InputJsonValue {
  return JSON.parse(JSON.stringify(value));
}
