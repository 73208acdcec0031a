declare global {
  /** Set by a server that has renderers, and called by its routes, which are bundled apart from it. */
  var memboardOtherReaders: { closePack(id: string): Promise<void> } | undefined;
}

export function setOtherPackReaders(readers: typeof memboardOtherReaders): void {
  globalThis.memboardOtherReaders = readers;
}

/** A deleted file keeps its room on the disk for as long as any process has it open. */
export async function closePackInOthers(id: string): Promise<void> {
  await globalThis.memboardOtherReaders?.closePack(id);
}
