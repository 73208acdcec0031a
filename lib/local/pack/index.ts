export { recordOf } from "./episode-record";
export { correctionsIn, type NotedRow } from "./noted-rows";
export type { Scope } from "./overview";
export * from "./reader";
export * from "./rows";
export * from "./schema";
export * from "./search-index";
export * from "./task-filter";
export * from "./writer";
