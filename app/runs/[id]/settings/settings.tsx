import type { ReactNode } from "react";
import { changeRunAction } from "@/components/run/actions";
import { effectOfPublishing, PublishForm, questionsOn } from "@/components/run/publish-prompt";
import { SettingRow } from "@/components/site/setting-row";
import { ActionForm } from "@/components/ui/action-form";
import { CopyText } from "@/components/ui/copy-text";
import { type Choice, SelectField } from "@/components/ui/field";
import { runChoices } from "@/components/ui/run-choices";
import { Section } from "@/components/ui/section";
import { BASELINE_NAMES } from "@/lib/core/boards/gains";
import { namerOf } from "@/lib/core/parameters";
import { isOffered } from "@/lib/site/publication";
import type { RunView } from "@/lib/site/queries/run";
import { baselinesFor, successorsOf } from "@/lib/site/queries/run-choices";

type Props = { run: RunView };
type ToggleProps = Props & { field: string; isOn: boolean; labels: [turnOn: string, turnOff: string] };

function Toggle({ run, field, isOn, labels }: ToggleProps): ReactNode {
  const values = { run: run.id, [field]: String(!isOn) };
  return <ActionForm action={changeRunAction} values={values} submit={labels[isOn ? 1 : 0]} />;
}

export function Audience({ run }: Props): ReactNode {
  const isPublished = isOffered(run);
  const asksFirst = !isPublished && questionsOn(run).length > 0;
  const publishing = isPublished
    ? "Withdrawing takes it off the boards, closes its traces and revokes any link to it. Runs that it superseded go back on the boards. The public history keeps its name and figures."
    : effectOfPublishing(run);
  return (
    <Section
      title="Who can see it"
      description={run.takenDownAt && "An admin has hidden it, so for now only its owner and admins can."}
    >
      <div className="card divide-y">
        <SettingRow
          title={isPublished ? (run.currentId ? "Published" : "To be published once it is scored") : "Not published"}
          description={publishing}
          below={asksFirst && <PublishForm run={run} />}
        >
          {!asksFirst && <Toggle run={run} field="published" isOn={isPublished} labels={["Publish", "Withdraw"]} />}
        </SettingRow>
        {(!isPublished || run.shareUrl) && (
          <SettingRow
            title="Share by link"
            description="Anyone who has the link can read the run, with no account, until you revoke it."
            below={run.shareUrl && <CopyText text={run.shareUrl} />}
          >
            <Toggle run={run} field="shared" isOn={run.shareUrl !== null} labels={["Create link", "Revoke link"]} />
          </SettingRow>
        )}
      </div>
    </Section>
  );
}

type PickerProps = Props & { label: string; hint: string; name: string; value: string | null; choices: Choice[] };

function Picker({ run, value, choices, ...field }: PickerProps): ReactNode {
  const gone = value && !choices.some((choice) => choice.value === value);
  return (
    <ActionForm action={changeRunAction} values={{ run: run.id }} submit="Save" className="grid gap-3 px-5 py-4">
      <SelectField
        {...field}
        defaultValue={value ?? ""}
        choices={gone ? [...choices, { value, label: "A run that can no longer be chosen" }] : choices}
      />
    </ActionForm>
  );
}

export async function OnTheBoards({ run }: Props): Promise<ReactNode> {
  if (!run.scoring) return null;
  const [baselines, successors] = await Promise.all([baselinesFor(run), successorsOf(run)]);
  const baselineName = namerOf(baselines);
  const nameOf = namerOf([...successors, ...(run.scoring ? [run.scoring.report] : [])]);
  return (
    <Section title="On the boards">
      <div className="card divide-y">
        {baselines.length || run.baselineRunId ? (
          <Picker
            run={run}
            name="baselineRun"
            value={run.baselineRunId}
            label="Measure its gain against"
            hint="Baselines with the same reasoner and tasks."
            choices={[
              { value: "", label: "The site's choice" },
              ...runChoices(
                baselines.map((one) => ({ id: one.run, label: `${baselineName(one)} (${BASELINE_NAMES[one.kind]})` })),
              ),
            ]}
          />
        ) : (
          <SettingRow
            title="No baseline to choose"
            description="A gain needs one with the same reasoner and tasks, and a public one if this run is public."
          />
        )}
        {successors.length || run.supersededById ? (
          <Picker
            run={run}
            name="supersededBy"
            value={run.supersededById}
            label="Superseded by"
            hint="A superseded run leaves the boards, and stays public."
            choices={[
              { value: "", label: "No run" },
              ...runChoices(successors.map((successor) => ({ ...successor, label: nameOf(successor) }))),
            ]}
          />
        ) : (
          <SettingRow
            title="Nothing to supersede it with"
            description="Of two published runs of yours on one benchmark, one can take the other's place."
          />
        )}
      </div>
    </Section>
  );
}

export function AdminMarks({ run }: Props): ReactNode {
  return (
    <Section title="For admins">
      <div className="card divide-y">
        <SettingRow
          title="Hidden"
          description="Only its owner and admins can open a hidden run. Its owner cannot undo this."
        >
          <Toggle run={run} field="hidden" isOn={run.takenDownAt !== null} labels={["Hide", "Show again"]} />
        </SettingRow>
        {(run.scoring?.report.baseline || run.isReference) && (
          <SettingRow title="Reference" description="Anyone's gain may be measured against a reference baseline.">
            <Toggle
              run={run}
              field="reference"
              isOn={run.isReference}
              labels={["Mark as reference", "Unmark reference"]}
            />
          </SettingRow>
        )}
        <SettingRow
          title="Control"
          description="Its answers are wrong on purpose. It has no rank, and shows what its judge accepts wrongly."
        >
          <Toggle run={run} field="control" isOn={run.isControl} labels={["Mark as control", "Unmark control"]} />
        </SettingRow>
      </div>
    </Section>
  );
}
