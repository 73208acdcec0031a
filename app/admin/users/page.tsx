import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ListPager } from "@/components/site/list-pager";
import { SearchForm } from "@/components/site/search-form";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatDate } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { SearchQuery } from "@/lib/site/api/paging";
import { type PageProps, signedInAdmin, viewState } from "@/lib/site/http/page";
import { listUsers, type UserView } from "@/lib/site/queries/users";
import { changeUserAction } from "./actions";
import { Admission } from "./admission";
import { SiteStorage, UserStorage } from "./storage";

export const metadata: Metadata = { title: "Users" };

function UserRow({ user, isSelf }: { user: UserView; isSelf: boolean }): ReactNode {
  const { id, name, email, role, disabledAt, createdAt, runs } = user;
  const isAdmin = role === "admin";
  const form = "flex max-w-56 flex-wrap justify-end gap-1";
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-2 font-medium">
          {name}
          {isAdmin && <Badge tone="accent">admin</Badge>}
          {disabledAt && <Badge tone="bad">disabled</Badge>}
          {!user.hasPassword && !user.hasGithub && <Badge>cannot sign in</Badge>}
        </p>
        <p className="text-muted">
          {email} · {countOf(runs, "run")} · since {formatDate(createdAt)}
        </p>
        <UserStorage user={user} />
      </div>
      <ActionForm
        action={changeUserAction}
        values={{ user: id, role: isAdmin ? "member" : "admin" }}
        submit={isAdmin ? "Make member" : "Make admin"}
        confirm={
          isAdmin
            ? isSelf
              ? "Give up your own admin role?"
              : undefined
            : `Let ${email} read hidden keys and every private run?`
        }
        className={form}
      />
      {!isSelf && (
        <ActionForm
          action={changeUserAction}
          values={{ user: id, disabled: String(!disabledAt) }}
          submit={disabledAt ? "Enable" : "Disable"}
          tone={disabledAt ? undefined : "danger"}
          className={form}
        />
      )}
    </li>
  );
}

export default async function UsersPage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await signedInAdmin("/admin/users");
  const query = viewState(SearchQuery, await searchParams);
  const { rows, total } = await listUsers(viewer, query);
  return (
    <div className="grid items-start gap-8 lg:grid-cols-[22rem_1fr]">
      <div className="min-w-0 space-y-8">
        <Admission />
        <SiteStorage />
      </div>
      <Section
        title="Users"
        description="A disabled user cannot sign in or use a token. Their runs stay."
        actions={<SearchForm label="Find a user" q={query.q} />}
      >
        {rows.length ? (
          <ul className="card divide-y">
            {rows.map((user) => (
              <UserRow key={user.id} user={user} isSelf={user.id === viewer.user.id} />
            ))}
          </ul>
        ) : (
          <EmptyState title="No user matches" />
        )}
        <ListPager path="/admin/users" query={query} total={total} />
      </Section>
    </div>
  );
}
