import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/field";
import { DECLARED_ROLES, describeField, NO_FIELD, type Reading, ROLE_NAMES } from "@/lib/core/bundle";
import type { RunView } from "@/lib/site/queries/run";
import { redeclareAction } from "./actions";

type Props = { run: RunView; fields: readonly string[]; roles?: Reading["roles"]; submit: string; tone?: "primary" };

/** Lets the owner say which field plays which role. A role that is left alone is worked out again. */
export function ReadingForm({ run, fields, roles = [], submit, tone }: Props): ReactNode {
  return (
    <ActionForm
      action={redeclareAction}
      values={{ run: run.id }}
      submit={submit}
      tone={tone}
      className="card grid gap-4 p-5 sm:grid-cols-2"
    >
      {DECLARED_ROLES.map(([role, name]) => {
        const declared = run.declared[name];
        const found = roles.find((known) => known.role === role && known.by !== "declared");
        const named = [...new Set([...fields, declared ?? NO_FIELD])].filter((field) => field !== NO_FIELD);
        const choices = [
          { value: "", label: found ? `Automatic: ${describeField(found.field)}` : "Automatic" },
          ...named.map((field) => ({ value: field, label: describeField(field) })),
          { value: NO_FIELD, label: "None" },
        ];
        // React resets a form after its action. A new `key` remounts the field, so that it shows the saved choice.
        return (
          <SelectField
            key={`${name} ${declared}`}
            label={ROLE_NAMES[role]}
            name={name}
            defaultValue={declared}
            choices={choices}
          />
        );
      })}
    </ActionForm>
  );
}
