import { APIError } from "better-auth";
import { z } from "zod";
import type { Role } from "@/lib/site/store/catalog";
import { setting } from "@/lib/site/store/settings";
import { redeem } from "./invitations";

const LONGEST_NAME = 80;

export const openRegistration = setting("open-registration", z.boolean().default(false));

type Newcomer = { name: string; emailVerified: boolean };
type Admitted = Newcomer & { role: Role; image: null };

/** The site sends no mail, so `emailVerified` means that an invitation, GitHub or the command line vouches for the user. */
export async function admit({ name, emailVerified }: Newcomer, invitation: string): Promise<Admitted> {
  const shown = name
    .replace(/\p{Cc}/gu, "")
    .trim()
    .slice(0, LONGEST_NAME);
  if (!shown) throw new APIError("BAD_REQUEST", { code: "name_missing", message: "Give a name." });
  const role = await redeem(invitation);
  if (!role && !(await openRegistration.get())) {
    throw new APIError("FORBIDDEN", {
      code: "invitation_needed",
      message: "An account needs an invitation link that is unused. Ask an admin for one.",
    });
  }
  return { name: shown, image: null, role: role ?? "member", emailVerified: emailVerified || role !== null };
}
