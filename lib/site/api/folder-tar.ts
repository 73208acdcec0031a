import { createTarPacker } from "modern-tar";

export type FolderFile = { path: string; size: number; open(): ReadableStream<Uint8Array> };

/** A folder as one tar, in the browser and the CLI alike. The same files give the same bytes, so a repeat is known as one. */
export function folderTar(files: readonly FolderFile[]): ReadableStream<Uint8Array> {
  const { readable, controller } = createTarPacker();
  const pack = async (): Promise<void> => {
    for (const file of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
      await file.open().pipeTo(controller.add({ name: file.path, size: file.size, type: "file", mtime: new Date(0) }));
    }
    controller.finalize();
  };
  pack().catch((error: unknown) => controller.error(error));
  return readable;
}
