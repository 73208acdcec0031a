export * from "./document";
export * from "./find-records";
export * from "./json";
export * from "./limits";
export { readLines } from "./lines";
export * from "./open";
export * from "./parquet";
export * from "./text";
export * from "./upload";
