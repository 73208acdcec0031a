export * from "./answer-length";
export * from "./board";
export type { Unranked, UnrankedCode } from "./cohorts";
export * from "./contender";
export * from "./gains";
export * from "./judges";
export * from "./length-correlation";
export type { Ranking } from "./rankings";
export * from "./view";
