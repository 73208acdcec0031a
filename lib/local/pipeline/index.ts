export type { LocalRun } from "./local-gains";
export type { NamedManifest } from "./manifest";
export * from "./read-definition";
export * from "./read-key";
export * from "./score-local";
export * from "./score-upload";
