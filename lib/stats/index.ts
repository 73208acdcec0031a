export * from "./clusters";
export * from "./interval";
