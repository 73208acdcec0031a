import { tmpdir } from "node:os";
import { getSystemErrorMap } from "node:util";
import { InputError } from "@/lib/core/bundle";
import { isDiskFull } from "@/lib/local/files/disk-full";
import { Refusal } from "@/lib/site/store/refusal";

/** The system's codes for a path that is wrong, or that this user may not use. */
const BAD_PATH = /^E(ACCES|EXIST|ISDIR|LOOP|NAMETOOLONG|NOENT|NOTDIR|PERM|ROFS)$/;

/** What to tell the user of an error that they can mend. Null for any other, which is printed with its stack. */
export function explainError(error: unknown): string | null {
  if (error instanceof InputError || error instanceof Refusal) return error.message;
  if (isDiskFull(error))
    return `a disk is full. Free some space, or set TMPDIR to another disk: temporary files go to ${tmpdir()}.`;
  if (!(error instanceof Error && "path" in error && "errno" in error)) return null;
  const [code = "", meaning] = getSystemErrorMap().get(Number(error.errno)) ?? [];
  if (!BAD_PATH.test(code)) return null;
  const file = String("dest" in error ? error.dest : error.path);
  return new InputError({ file }, `this path cannot be used (${meaning}).`, "Check it, and who may use it.").message;
}
