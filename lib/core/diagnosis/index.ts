export { type AnsweredTask, diagnose, unexplained } from "./diagnose";
export * from "./follow";
export { EpisodeRecord } from "./record";
export * from "./types";
