import { InputError } from "@/lib/core/bundle";
import { notJson, type Upload } from "@/lib/local/files";
import type { Importer } from "./importer";
import { isMisnamed } from "./unread-files";

type Format = Pick<Importer, "name" | "signature" | "recognises">;

const FILES_EXAMINED = 200;

function firstFew(items: string[], most: number): string {
  return items.length > most ? `${items.slice(0, most).join(", ")} and ${items.length - most} more` : items.join(", ");
}

/** The first format that knows the upload. */
export function recognise<F extends Format>(upload: Upload, formats: readonly F[], fallback: string): F {
  const format = formats.find((candidate) => candidate.recognises(upload));
  if (format) return format;
  throw unrecognised(upload, formats, fallback);
}

/** Says what was found, and which format is nearest. */
export function unrecognised(upload: Upload, formats: readonly Format[], fallback: string): InputError {
  // Where nothing else could be read, a file that should be JSON and is not is the likeliest cause.
  const misnamed = upload.files.find(isMisnamed);
  if (misnamed) return notJson({ file: misnamed.path }, misnamed.start());
  const fields = new Set(upload.files.slice(0, FILES_EXAMINED).flatMap((file) => [...file.fields()]));
  const share = ({ signature }: Format): number =>
    signature.filter((field) => fields.has(field)).length / signature.length;
  const [nearest] = formats.filter(share).sort((a, b) => share(b) - share(a));
  const contents = fields.size ? `with the fields ${firstFew([...fields], 12)}` : "and no JSON fields";
  const problem = `this is in no format that Memboard knows. It holds ${firstFew(
    upload.files.map(({ path }) => path),
    5,
  )}, ${contents}.`;
  const lacking = nearest?.signature.filter((field) => !fields.has(field)) ?? [];
  const hint = nearest
    ? `The nearest format is ${nearest.name}${lacking.length ? `, which also has ${lacking.join(", ")}` : ""}. `
    : "";
  const whole = upload.files.length === 1 ? "If this file is one of several, send their whole folder. " : "";
  return new InputError({ file: upload.name }, problem, hint + whole + fallback);
}
