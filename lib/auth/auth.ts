import { apiKey } from "@better-auth/api-key";
import { APIError, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { catalog } from "@/lib/store/catalog";
import { catalogProvider, environment, siteUrl } from "@/lib/store/environment";
import { INVITATION_HEADER } from "./headers";
import { redeem } from "./invitations";
import { authSecret } from "./secret";

/** The origins from which a browser may change anything. Unless the site is hosted, both names of this machine are among them. */
export function trustedOrigins(): string[] {
  const { MEMBOARD_URL, PORT } = environment();
  return MEMBOARD_URL ? [siteUrl()] : [siteUrl(), `http://localhost:${PORT}`, `http://127.0.0.1:${PORT}`];
}

const create = () =>
  betterAuth({
    secret: authSecret(),
    baseURL: siteUrl(),
    trustedOrigins: trustedOrigins(),
    telemetry: { enabled: false },
    database: prismaAdapter(catalog(), { provider: catalogProvider() }),
    emailAndPassword: { enabled: true },
    user: { additionalFields: { role: { type: "string", input: false, defaultValue: "member" } } },
    databaseHooks: {
      user: {
        create: {
          async before(user, context) {
            const role = await redeem(context?.headers?.get(INVITATION_HEADER) ?? "");
            if (!role)
              throw new APIError("FORBIDDEN", {
                message: "An account needs an invitation link that is unused. Ask an admin for one.",
              });
            return { data: { ...user, role } };
          },
        },
      },
    },
    // The plugin's default would allow each token ten requests a day.
    plugins: [apiKey({ defaultPrefix: "mb_", rateLimit: { enabled: false } })],
  });

let instance: ReturnType<typeof create> | undefined;

/** Created on first use, so that building the site needs no secret. */
export function auth(): ReturnType<typeof create> {
  instance ??= create();
  return instance;
}
