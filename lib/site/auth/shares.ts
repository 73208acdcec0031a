import { parseCookies } from "better-auth/cookies";

export const SHARES_COOKIE = "memboard.shares";
const MOST_SHARES = 40;

/** A share link leaves its token in a cookie, so that every page and download of the run opens, until it is revoked. */
export function sharesOf(headers: Headers): string[] {
  const held = parseCookies(headers.get("cookie") ?? "").get(SHARES_COOKIE);
  return held?.match(/[\w-]+/g)?.slice(0, MOST_SHARES) ?? [];
}

export const withShare = (headers: Headers, token: string): string =>
  [...new Set([token, ...sharesOf(headers)])].slice(0, MOST_SHARES).join(".");
