import { githubApp } from "./auth";

const ALWAYS = ["POST sign-in/email", "POST sign-up/email", "POST sign-out", "POST change-password"];
const WITH_GITHUB = ["POST sign-in/social", "POST link-social", "GET callback/github"];

/** Of better-auth's endpoints, only those that our pages use are open. One that a later version adds stays closed. */
export function isOpenEndpoint({ method, url }: Request): boolean {
  const endpoint = `${method} ${new URL(url).pathname.replace("/api/auth/", "")}`;
  return ALWAYS.includes(endpoint) || (githubApp() !== undefined && WITH_GITHUB.includes(endpoint));
}
