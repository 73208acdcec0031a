/** One thing that a store says was done to memory. A store that only lists its entries has an `add` for each. */
export type Write = {
  /** `clear` removes every entry of the same owner. */
  op: "add" | "update" | "delete" | "clear";
  id?: string;
  text: string;
  /** The names that it stands under in its file, such as the keys of the objects around it, or a heading. */
  labels: string[];
  /** Its other fields, by dotted path. They may tell its conversation and session. */
  fields: Record<string, unknown>;
  /** When it was done, on any clock, where the file's own order is not that of events. */
  order?: number;
  /** Its file lists writes as they happened, so the writes around it say when that was. */
  isLogged?: boolean;
};

/** What a store gave back when it was asked something. */
export type Search = { op: "search"; query: string; found: { id?: string; text: string }[] };
