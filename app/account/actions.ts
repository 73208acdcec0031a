"use server";

import { z } from "zod";
import { ShortText } from "@/lib/site/api/paging";
import { requireSession } from "@/lib/site/auth/access";
import { LONGEST_TOKEN_NAME } from "@/lib/site/auth/auth";
import { createToken, revokeToken } from "@/lib/site/auth/tokens";
import { type Outcome, perform } from "@/lib/site/http/action";

export async function createTokenAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ name: ShortText.max(LONGEST_TOKEN_NAME) }), form, async (viewer, { name }) => ({
    secret: await createToken(requireSession(viewer).id, name),
    done: "Copy it now. It is not shown again.",
  }));
}

export async function revokeTokenAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ token: ShortText }), form, async (viewer, { token }) => {
    await revokeToken(requireSession(viewer).id, token);
    return {};
  });
}
