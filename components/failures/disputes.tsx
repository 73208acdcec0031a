import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import type { Dispute } from "@/lib/core/bundle";
import { KindCards } from "./kind-cards";
import { DISPUTES, kindsIn } from "./kinds";

type Props = { disputes: Partial<Record<Dispute, number>>; hrefOf: (dispute: Dispute) => string };

export function Disputes({ disputes, hrefOf }: Props): ReactNode {
  const kinds = kindsIn(DISPUTES, disputes);
  if (kinds.length === 0) return null;
  return (
    <Section
      title="Where the upload's judge and match disagree"
      description="Only one of them accepts these answers. Either can be the one that errs, so they are the most worth reading."
    >
      <KindCards label="Disagreements" kinds={kinds} hrefOf={hrefOf} />
    </Section>
  );
}
