export const REFUSAL_STATUS = {
  invalid: 400,
  "signed-out": 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "too-many": 429,
  unavailable: 503,
  "no-space": 507,
} as const;

/** A request that the site declines, with a reason that may be shown to whoever made it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: keyof typeof REFUSAL_STATUS,
    message: string,
  ) {
    super(message);
  }
}
