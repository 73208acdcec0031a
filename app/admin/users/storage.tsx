import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { storageView, usualStorageCap } from "@/lib/site/queries/storage";
import type { UserView } from "@/lib/site/queries/users";
import { storageCapAction } from "./actions";

const GIGABYTES = { name: "gb", type: "number", min: 0, step: "any" } as const;

export async function SiteStorage(): Promise<ReactNode> {
  return (
    <Section
      title="Storage"
      description="A user who reaches the cap can upload no more. Nothing is deleted, and admins have no cap."
    >
      <ActionForm action={storageCapAction} submit="Set cap" className="card flex flex-wrap items-end gap-2 p-5">
        <TextField
          {...GIGABYTES}
          label="GB for each user"
          className="input w-28"
          required
          defaultValue={await usualStorageCap()}
        />
      </ActionForm>
    </Section>
  );
}

export async function UserStorage({ user: { id, role } }: { user: UserView }): Promise<ReactNode> {
  const { usage, ownCap } = await storageView(id);
  if (role === "admin") return <p className="text-muted">Stores {usage}</p>;
  return (
    <details>
      <summary className="w-fit cursor-pointer text-muted">Stores {usage}</summary>
      <ActionForm
        action={storageCapAction}
        values={{ user: id }}
        submit="Save"
        className="flex flex-wrap items-end gap-2 pt-2"
      >
        <TextField {...GIGABYTES} label="Own cap, in GB" placeholder="The site's" defaultValue={ownCap} />
      </ActionForm>
    </details>
  );
}
