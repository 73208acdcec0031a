export * from "./diagnosis";
export * from "./entropy";
export * from "./episode";
export * from "./memory";
