import type { ReactNode } from "react";
import { SettingRow } from "@/components/site/setting-row";
import { ActionForm } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/field";
import { formatDate } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { openInvitations } from "@/lib/site/auth/invitations";
import { openRegistration } from "@/lib/site/auth/registration";
import { inviteAction, registrationAction, revokeInvitationAction } from "./actions";

const ROLES = [
  { value: "member", label: "Member" },
  { value: "admin", label: "Admin" },
];

export async function Admission(): Promise<ReactNode> {
  const [isOpen, invitations] = await Promise.all([openRegistration.get(), openInvitations()]);
  return (
    <>
      <Section title="Invite someone" description="The site sends no mail. Pass the link on yourself.">
        <div className="card divide-y">
          <ActionForm
            action={inviteAction}
            submit="Create invitation"
            tone="primary"
            className="flex flex-wrap items-end gap-2 p-5"
          >
            <SelectField label="Role" name="role" choices={ROLES} />
          </ActionForm>
          {invitations.map(({ tokenHash, role, expiresAt }) => (
            <div key={tokenHash} className="flex items-center justify-between gap-4 px-5 py-2">
              <p className="text-muted">
                Unused, for {role === "admin" ? "an admin" : "a member"}, until {formatDate(expiresAt)}
              </p>
              <ActionForm action={revokeInvitationAction} values={{ invitation: tokenHash }} submit="Revoke" />
            </div>
          ))}
        </div>
      </Section>
      <div className="card">
        <SettingRow
          title={isOpen ? "Registration is open" : "Registration is by invitation"}
          description="While it is open, anyone can upload, and can multiply a hidden key's quota with more accounts."
        >
          <ActionForm
            action={registrationAction}
            values={{ open: String(!isOpen) }}
            submit={isOpen ? "Close registration" : "Open registration"}
          />
        </SettingRow>
      </div>
    </>
  );
}
