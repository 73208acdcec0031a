import { environment, siteUrl } from "@/lib/site/store/environment";

/** The origins from which a browser may change anything. Unless the site is hosted, both names of this machine are among them. */
export function trustedOrigins(): string[] {
  const { MEMBOARD_URL, PORT } = environment();
  return MEMBOARD_URL ? [siteUrl()] : [siteUrl(), `http://localhost:${PORT}`, `http://127.0.0.1:${PORT}`];
}
