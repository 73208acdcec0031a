import { folderTar } from "@/lib/site/api/folder-tar";

/** A file that was picked or dropped, with its path inside the folder that it came in. */
export type Picked = { path: string; file: File };
type Parcel = { filename: string; body: Blob };

export class SignedOut extends Error {
  override readonly message = "You are signed out, so nothing was stored.";
}

/** The folder that holds all of these paths, if one does. */
function commonFolder(picked: readonly Picked[]): string | undefined {
  const [folder, inside] = picked[0]?.path.split("/") ?? [];
  return inside && picked.every(({ path }) => path.startsWith(`${folder}/`)) ? folder : undefined;
}

export const nameOf = (picked: readonly Picked[]): string => commonFolder(picked) ?? picked[0]?.file.name ?? "";

/** One file as it is, and a folder or several files as one tar. */
export async function parcelOf(picked: readonly Picked[]): Promise<Parcel> {
  if (picked.every(({ file }) => file.size === 0))
    throw new Error(`${nameOf(picked)} is empty. Check that it was written in full, and choose it again.`);
  const folder = commonFolder(picked);
  const [first, second] = picked;
  if (first && !second && !folder) return { filename: first.file.name, body: first.file };
  const files = picked.map(({ path, file }) => ({
    path: folder ? path.slice(folder.length + 1) : path,
    size: file.size,
    open: () => file.stream(),
  }));
  return { filename: `${nameOf(picked)}.tar`, body: await new Response(folderTar(files)).blob() };
}

/** `fetch` cannot report how much of a body has been sent. Resolves to the reply's JSON, or rejects with the reason in words. */
export function send(
  url: string,
  body: Blob,
  onProgress: (share: number) => void,
  signal?: AbortSignal,
): Promise<Record<string, unknown>> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.setRequestHeader("content-type", "application/octet-stream");
    request.upload.onprogress = ({ loaded }) => onProgress(loaded / body.size);
    request.onload = () =>
      request.status < 300
        ? resolve(request.response)
        : reject(request.status === 401 ? new SignedOut() : new Error(reasonOf(request)));
    request.onerror = () => reject(new Error("The connection broke, and nothing was stored. Try again."));
    request.onabort = () => reject(new Error("You stopped the upload, and nothing was stored."));
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

function reasonOf({ status, response }: XMLHttpRequest): string {
  if (typeof response?.detail === "string") return response.detail;
  if (status === 413)
    return "A proxy in front of this site refused the upload as too large. Compress it, or tell the site's admin.";
  return `The site answered ${status}. Try again in a moment.`;
}
