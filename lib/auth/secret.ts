import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "@/lib/store/environment";

/** Signs session cookies. The first start creates it. */
export function authSecret(): string {
  const file = join(dataFolder(), "auth-secret");
  if (!existsSync(file)) writeFileSync(file, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
  return readFileSync(file, "utf8");
}
