export * from "./episode";
export * from "./memory";
