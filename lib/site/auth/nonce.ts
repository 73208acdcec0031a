/** What a page's own scripts carry, and its content security policy asks for. Each reply needs a new one. */
export const newNonce = (): string => btoa(crypto.randomUUID());
