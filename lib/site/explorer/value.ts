const isPlain = (item: unknown): boolean => typeof item === "number" || (typeof item === "string" && item.length <= 40);

/** Any recorded value as text: a string as it is, a list of numbers or ids on one line, and all else as indented JSON. */
export function textAt(value: unknown): string {
  if (Array.isArray(value) && value.every(isPlain)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
}

/** Follows a path such as `step.messages.3.content`. A number is a position, also among an object's fields. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce<unknown>((value, name) => {
    if (typeof value !== "object" || value === null) return undefined;
    if (/^\d+$/.test(name)) return Object.values(value)[Number(name)];
    return Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
  }, root);
}

/** Only pictures that cannot hold a script, and only those inside the upload: nothing is ever fetched. */
const PICTURE = /^data:(image\/(?:png|jpeg|gif|webp));base64,/;

export function pictureOf(url: string): { type: string; base64: string } | null {
  const [head, type] = PICTURE.exec(url) ?? [];
  return head && type ? { type, base64: url.slice(head.length) } : null;
}
