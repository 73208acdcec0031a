export { type Attempt, diagnose } from "./diagnose";
export * from "./follow";
export { EpisodeRecord } from "./record";
export * from "./types";
