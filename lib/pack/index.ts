export * from "./reader";
export * from "./schema";
export * from "./task-filter";
export * from "./writer";
