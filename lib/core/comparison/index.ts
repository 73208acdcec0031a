export * from "./confounds";
export * from "./differences";
export * from "./moves";
export * from "./pairing";
export * from "./report";
