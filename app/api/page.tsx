import type { Metadata } from "next";
import type { ReactNode } from "react";
import { fieldsOf, SchemaFields } from "@/components/api/schema-fields";
import { Badge } from "@/components/ui/badge";
import { CopyText } from "@/components/ui/copy-text";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { jsonSchemaOf, parametersOf } from "@/lib/site/api/openapi";
import { OPERATIONS, ROUTES, type Route } from "@/lib/site/api/operations";
import { siteUrl } from "@/lib/site/store/environment";

export const metadata: Metadata = { title: "HTTP API" };

const NEEDS = { member: "token", owner: "owner", admin: "admin" } as const;

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 gap-y-1 sm:grid-cols-[6rem_1fr]">
      <h3 className="text-muted">{title}</h3>
      <div className="min-w-0">{children}</div>
    </div>
  );
}

function RouteDetails({ route }: { route: Route }): ReactNode {
  const { method, path, summary, description, needs, body, statuses = [200], reply } = route;
  const query = parametersOf(route).filter((parameter) => parameter.in === "query");
  return (
    <details>
      <summary className="grid grid-cols-[3.5rem_minmax(0,1fr)] items-baseline gap-x-4 gap-y-0.5 px-4 py-2.5 hover:bg-sunken/60 md:grid-cols-[3.5rem_minmax(0,1fr)_minmax(0,1fr)]">
        <code className="font-semibold text-accent">{method}</code>
        <code className="wrap-anywhere">{path}</code>
        <span className="text-muted max-md:col-start-2">
          {summary} {needs && <Badge>{NEEDS[needs]}</Badge>}
        </span>
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-4">
        {description && <p>{description}</p>}
        {query.length > 0 && (
          <Part title="Query">
            <SchemaFields fields={query} />
          </Part>
        )}
        {body && (
          <Part title="Body">
            {body === "file" ? "The file itself." : <SchemaFields fields={fieldsOf(jsonSchemaOf(body, "input"))} />}
          </Part>
        )}
        <Part title={statuses.join(" or ")}>
          {Array.isArray(reply) ? (
            reply.join(", ") || "No content."
          ) : (
            <SchemaFields fields={fieldsOf(jsonSchemaOf(reply))} />
          )}
        </Part>
      </div>
    </details>
  );
}

export default function ApiPage(): ReactNode {
  const document = (
    <a href="/api/v1/openapi.json" className="button">
      OpenAPI 3.1
    </a>
  );
  return (
    <div className="mx-auto max-w-4xl space-y-7">
      <PageHeader title="HTTP API" actions={document}>
        Every path is under <code>/api/v1</code>. Public data needs no token. For the rest, create one on{" "}
        <Link href="/account" className="link">
          your account page
        </Link>
        . Errors are RFC 9457 problems, whose <code>detail</code> says what to do.
      </PageHeader>
      <CopyText
        text={`curl -H "Authorization: Bearer $TOKEN" --data-binary @run.zip "${siteUrl()}/api/v1/runs?filename=run.zip"`}
      />
      {Object.keys(OPERATIONS).map((group) => (
        <Section key={group} title={group}>
          <div className="card divide-y">
            {ROUTES.filter((route) => route.group === group).map((route) => (
              <RouteDetails key={route.method + route.path} route={route} />
            ))}
          </div>
        </Section>
      ))}
    </div>
  );
}
