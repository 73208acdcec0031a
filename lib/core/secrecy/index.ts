export * from "./secrecy";
export * from "./shown";
