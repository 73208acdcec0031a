import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Family } from "@/lib/core/benchmarks";
import { FAMILIES, testsFamily } from "@/lib/core/boards/families";
import { boardDirectory } from "@/lib/site/queries/board-directory";

export const metadata: Metadata = { title: "Abilities" };

export default async function AbilitiesPage(): Promise<ReactNode> {
  await connection();
  const listings = await boardDirectory(0);
  return (
    <>
      <PageHeader title="Abilities">What a memory must be able to do, across the benchmarks that test it.</PageHeader>
      <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {Family.options.map((family) => {
          const testers = listings.filter(({ benchmark }) => testsFamily(benchmark, family));
          return (
            <li key={family} className="card relative flex flex-col gap-1 p-4 hover:border-edge">
              <h2 className="font-semibold text-base">
                <Link href={paths.ability(family)} className="after:absolute after:inset-0">
                  {FAMILIES[family].name}
                </Link>
              </h2>
              <p className="flex-1">{FAMILIES[family].description}</p>
              <p className="mt-2 text-muted text-xs">
                {testers
                  .map(({ benchmark }) => benchmark.name + (benchmark.synthetic ? " (synthetic)" : ""))
                  .join(" · ")}
              </p>
            </li>
          );
        })}
      </ul>
    </>
  );
}
