import { makeZip } from "client-zip";
import contentDisposition from "content-disposition";

type Texts = Iterable<string> | AsyncIterable<string>;

const CHUNK_CHARS = 1 << 16;

/** Text made as its reader takes it, so that a large download is never held whole. */
function streamOf(texts: Texts): ReadableStream<Uint8Array> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let chunk = "";
    for await (const text of texts) {
      chunk += text;
      if (chunk.length < CHUNK_CHARS) continue;
      yield Buffer.from(chunk);
      chunk = "";
    }
    yield Buffer.from(chunk);
  }
  const source = chunks();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return(undefined)),
  });
}

const headersOf = (filename: string, type: string): HeadersInit => ({
  "content-type": type,
  "content-disposition": contentDisposition(filename.replace(/[/\\]/g, "-")),
});

export function textDownload(filename: string, type: string, texts: Texts): Response {
  return new Response(streamOf(texts), { headers: headersOf(filename, `${type}; charset=utf-8`) });
}

export function zipDownload(filename: string, files: readonly { name: string; lines: Texts }[]): Response {
  const zip = makeZip(files.map(({ name, lines }) => ({ name, input: streamOf(lines) })));
  return new Response(zip, { headers: headersOf(filename, "application/zip") });
}
