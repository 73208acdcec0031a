import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { runChoices } from "@/components/ui/run-choices";
import { namerOf } from "@/lib/core/parameters";
import { currentViewer } from "@/lib/site/http/page";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { Exploration } from "@/lib/site/queries/exploration";
import { rivalsOf } from "@/lib/site/queries/rivals";
import type { Address } from "./address";
import { DataLink, PositionProvider } from "./position";
import { RivalPicker } from "./rival-picker";
import { KeyHelp } from "./shortcuts";

type Props = {
  own: Exploration;
  other: Exploration | null;
  address: Address;
  /** The task's or the episode's id, and the list that it belongs to. */
  name: string;
  list: { href: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
};

function TrialSwitch({ own: { trials, trial, failedTrials } }: Pick<Props, "own">): ReactNode {
  const failed = new Set(failedTrials);
  return (
    <nav aria-label="Trial" className="flex max-w-full flex-wrap items-center rounded-md bg-sunken p-0.5">
      <span className="px-2 text-muted">Trial</span>
      {trials.map((each) => (
        <DataLink
          key={each}
          to={{ trial: each }}
          aria-current={each === trial ? "true" : undefined}
          className="rounded px-2 py-1 font-medium text-muted tabular-nums hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-xs"
        >
          {each}
          {failed.has(each) && (
            <span role="img" aria-label="failed" className="ml-0.5 text-bad text-xs">
              ✗
            </span>
          )}
        </DataLink>
      ))}
    </nav>
  );
}

/** What both of the explorer's pages have around them: one line of header, and the reader's position. */
export async function Frame({ own, other, address, name, list, actions, children }: Props): Promise<ReactNode> {
  const { run, scoring, task, trial } = own;
  const listed = await rivalsOf(await currentViewer(), own);
  const isListed = listed.some(({ id }) => id === other?.run.id);
  const { system = "", reasoner = null, parameters = {} } = other?.scoring.report ?? {};
  const runs = other && !isListed ? [{ ...other.run, system, reasoner, parameters }, ...listed] : listed;
  const nameOf = namerOf([scoring.report, ...runs]);
  const rivals = runChoices(
    runs.map((rival) => ({ ...rival, label: [nameOf(rival), rival.reasoner].filter(Boolean).join(" · ") })),
  );
  const trail = [{ href: paths.run(run.id, pinnedBy(scoring)), label: nameOf(scoring.report) }, list];
  return (
    <PositionProvider key={[scoring.id, name, task?.track, trial, other?.scoring.id].join(" ")}>
      <div className="-mt-3 space-y-3">
        <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
          <nav
            aria-label="Breadcrumb"
            className="flex min-w-0 flex-wrap items-center gap-x-1.5 text-muted wrap-anywhere"
          >
            {trail.map(({ href, label }) => (
              <span key={href} className="after:ml-1.5 after:content-['/']">
                <Link href={href} className="hover:text-ink hover:underline">
                  {label}
                </Link>
              </span>
            ))}
            <span className="mr-1 font-medium text-ink">{name}</span>
            {(scoring.report.synthetic || other?.scoring.report.synthetic) && <SyntheticMark />}
          </nav>
          <div className="flex min-w-0 flex-wrap items-center gap-2">
            {own.trials.length > 1 && <TrialSwitch own={own} />}
            {rivals.length > 0 && <RivalPicker rivals={rivals} chosen={other?.run.id} />}
            {actions}
            <KeyHelp />
          </div>
        </header>
        {!scoring.isCurrent && <Callout tone="warn">This is an older scoring of the run.</Callout>}
        {address.with && !other && (
          <Callout tone="warn">
            There is nothing to put beside this. The other run has no such {task ? "task" : "episode"}, or you may not
            see it.
          </Callout>
        )}
        {children}
      </div>
    </PositionProvider>
  );
}
