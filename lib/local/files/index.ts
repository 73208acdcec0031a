export * from "./document";
export * from "./find-records";
export * from "./json";
export * from "./limits";
export * from "./open";
export * from "./parquet";
export * from "./text";
export * from "./upload";
export { readLines } from "./lines";
