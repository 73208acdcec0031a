/** Owns the reference runs. It has no password and no token, so nobody can act as it. */
export const SANDBOX_OWNER = { id: "sandbox", name: "Memboard sandbox", email: "sandbox@memboard.invalid" } as const;
