import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";

/** Only the code comes from the address, so that a link cannot put words in the site's mouth. */
const REASONS = new Map([
  ["invitation_needed", "No account here belongs to that GitHub user, and a new one needs an invitation link."],
  ["account_not_linked", "An account has that address already. Sign in with its password, and link GitHub from it."],
  ["account_already_linked_to_different_user", "That GitHub user is linked to another account."],
  ["disabled", "An admin has disabled this account."],
]);

export function GithubError({ code }: { code: string | undefined }): ReactNode {
  return code && <Callout tone="bad">{REASONS.get(code) ?? "GitHub did not confirm who you are. Try again."}</Callout>;
}
