import { customAlphabet } from "nanoid";

/** 70 bits, with no letters that read alike. */
export const newId: () => string = customAlphabet("23456789abcdefghjkmnpqrstuvwxyz0", 14);
