import { onTestFinished } from "vitest";
import { LIMITS } from "@/lib/local/files";

/** Lowers a limit for one test, so that passing it does not take gigabytes. */
export function withLimit(name: keyof typeof LIMITS, value: number) {
  const stated = LIMITS[name];
  Object.assign(LIMITS, { [name]: value });
  onTestFinished(() => void Object.assign(LIMITS, { [name]: stated }));
}
