import { apiKey } from "@better-auth/api-key";
import { APIError, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { getOAuthState } from "better-auth/api";
import { catalog } from "@/lib/site/store/catalog";
import { catalogProvider, siteUrl } from "@/lib/site/store/environment";
import { log } from "@/lib/site/store/log";
import { CLIENT_HEADER, INVITATION_HEADER } from "./headers";
import { trustedOrigins } from "./origins";
import { admit } from "./registration";
import { authSecret } from "./secret";

export const LONGEST_TOKEN_NAME = 60;
/** For each address. Far more than people type, and far fewer than guessing needs. */
const PASSWORD_TRIES = { max: 20, window: 30 };
const SESSION_DAYS = 30;

export function githubApp(): { clientId: string; clientSecret: string } | undefined {
  const { MEMBOARD_GITHUB_ID: clientId, MEMBOARD_GITHUB_SECRET: clientSecret } = process.env;
  return clientId && clientSecret ? { clientId, clientSecret } : undefined;
}

const create = () =>
  betterAuth({
    secret: authSecret(),
    baseURL: siteUrl(),
    trustedOrigins: trustedOrigins(),
    telemetry: { enabled: false },
    // A wrong password or token is the caller's affair, and would fill the log.
    logger: { disabled: true },
    database: prismaAdapter(catalog(), { provider: catalogProvider() }),
    emailAndPassword: { enabled: true },
    socialProviders: githubApp() && { github: githubApp() },
    // An equal address proves nothing here. GitHub joins an account only when its signed-in owner asks.
    account: { encryptOAuthTokens: true, accountLinking: { disableImplicitLinking: true, allowDifferentEmails: true } },
    // A page cannot renew a cookie as it renders, so a session has a fixed length.
    session: { expiresIn: SESSION_DAYS * 86_400, disableSessionRefresh: true },
    user: { additionalFields: { role: { type: "string", input: false, defaultValue: "member" } } },
    rateLimit: {
      enabled: true,
      customRules: { "/sign-in/*": PASSWORD_TRIES, "/sign-up/*": PASSWORD_TRIES, "/change-password": PASSWORD_TRIES },
    },
    advanced: { ipAddress: { ipAddressHeaders: [CLIENT_HEADER] }, disableOriginCheck: false },
    onAPIError: {
      errorURL: "/sign-in",
      onError(error) {
        if (!(error instanceof APIError) || error.statusCode >= 500) log("error", "signing in broke", { err: error });
      },
    },
    databaseHooks: {
      user: {
        create: {
          async before(user, context) {
            const invitation = context?.headers?.get(INVITATION_HEADER) ?? (await getOAuthState())?.invitation;
            return { data: { ...user, ...(await admit(user, String(invitation))) } };
          },
        },
      },
      session: {
        create: {
          async before({ userId }) {
            if (await catalog().user.count({ where: { id: userId, disabledAt: { not: null } } }))
              throw new APIError("FORBIDDEN", { code: "disabled", message: "An admin has disabled this account." });
          },
        },
      },
    },
    // The plugin's default would allow each token ten requests a day.
    plugins: [
      apiKey({
        defaultPrefix: "mb_",
        maximumNameLength: LONGEST_TOKEN_NAME,
        startingCharactersConfig: { charactersLength: 8 },
        rateLimit: { enabled: false },
      }),
    ],
  });

let instance: ReturnType<typeof create> | undefined;

/** Created on first use, so that building the site needs no secret. */
export function auth(): ReturnType<typeof create> {
  instance ??= create();
  return instance;
}
