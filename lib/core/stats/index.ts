export * from "./clusters";
export * from "./interval";
export * from "./paired";
export * from "./pareto";
export * from "./ranks";
