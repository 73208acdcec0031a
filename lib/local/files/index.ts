export * from "./document";
export * from "./json";
export * from "./limits";
export * from "./open";
export * from "./text";
export * from "./upload";
