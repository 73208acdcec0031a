export * from "./answer-length";
export * from "./board";
export type { Unranked, UnrankedCode } from "./cohorts";
export * from "./entry";
export * from "./gains";
export * from "./judges";
export * from "./length-correlation";
export type { Place } from "./places";
export * from "./view";
