export * from "./outcomes";
export * from "./settings";
