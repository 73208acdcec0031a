import { crc32, deflateRawSync } from "node:zlib";
import { packTar, type TarHeader } from "modern-tar";

/** Bytes that are already compressed by the zip method of this number, and the text that they stand for. */
export type Compressed = { method: number; bytes: Buffer; text: string };

/** Written by hand, since zip libraries refuse the names and methods that these tests are about. */
export function zipOf(members: Record<string, string | Buffer | Compressed>) {
  const [locals, directory]: Buffer[][] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(members)) {
    const plain = typeof content === "string" || Buffer.isBuffer(content);
    const original = Buffer.from(plain ? content : content.text);
    const { method, bytes } = plain ? { method: 8, bytes: deflateRawSync(original) } : content;
    const name = Buffer.from(path);
    const common = fields(
      [2, 20],
      [2, 0x800],
      [2, method],
      [4, 0],
      [4, crc32(original)],
      [4, bytes.length],
      [4, original.length],
      [2, name.length],
      [2, 0],
    );
    const local = Buffer.concat([fields([4, 0x04034b50]), common, name, bytes]);
    directory.push(
      Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, Buffer.alloc(10), fields([4, offset]), name]),
    );
    locals.push(local);
    offset += local.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, locals.length],
    [2, locals.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...locals, listing, end]);
}

function fields(...values: [size: number, value: number][]) {
  return Buffer.concat(
    values.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}

/** A member that is an object is a header with no content, such as a link's. */
export async function tarOf(members: Record<string, string | Buffer | Partial<TarHeader>>) {
  const entries = Object.entries(members).map(([name, content]) =>
    typeof content === "string" || Buffer.isBuffer(content)
      ? { header: { name, size: Buffer.byteLength(content) }, body: content }
      : { header: { name, size: 0, ...content } },
  );
  return Buffer.from(await packTar(entries));
}
