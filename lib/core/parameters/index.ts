export * from "./differences";
export * from "./filter";
export * from "./names";
export * from "./values";
