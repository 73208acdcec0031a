export * from "./compare";
export * from "./side";
