/** What the papers call RULER-HotpotQA's contexts, by their number of documents, from shortest to longest. */
export const CONTEXT_LENGTHS: ReadonlyMap<number, string> = new Map([
  [50, "7K"],
  [100, "14K"],
  [200, "28K"],
  [400, "56K"],
  [800, "112K"],
  [1600, "224K"],
  [3200, "448K"],
  [6400, "896K"],
  [12800, "1.75M"],
  [25600, "3.5M"],
]);
