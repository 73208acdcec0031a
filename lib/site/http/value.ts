import { pictureOf, textAt, valueAt } from "@/lib/site/explorer/value";
import { Refusal } from "@/lib/site/store/refusal";

/** One whole value of a record, as plain text or as the picture that it is. A browser can run neither. */
export function valueResponse(record: unknown, path: string): Response {
  const value = valueAt(record, path);
  if (value === undefined) throw new Refusal("not-found", "There is no value at this `path`.");
  const text = textAt(value);
  const picture = pictureOf(text);
  return new Response(picture ? Buffer.from(picture.base64, "base64") : text, {
    headers: { "content-type": picture?.type ?? "text/plain; charset=utf-8", "x-content-type-options": "nosniff" },
  });
}
