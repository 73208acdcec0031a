/**
 * - `too-large` and `rejected` concern one prompt: it does not fit, or the provider filtered or refused it.
 * - `unusable` is a reply that was paid for and says nothing: it is empty, or was cut off before its answer.
 * - `unavailable` may pass: a time-out, a lost connection, a rate limit or a server's fault that outlasted the retries.
 * - `refused` would meet every prompt: a wrong key, model or address, or a quota that is used up.
 */
type ModelErrorKind = "too-large" | "rejected" | "unusable" | "unavailable" | "refused";

/** It never has a `cause`, since a server may quote the key in what it answers. */
export class ModelError extends Error {
  override readonly name: string = "ModelError";

  constructor(
    readonly kind: ModelErrorKind,
    message: string,
  ) {
    super(message);
  }
}
