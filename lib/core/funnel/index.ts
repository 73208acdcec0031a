export * from "./advice";
export * from "./counter";
export * from "./curves";
export * from "./figures";
