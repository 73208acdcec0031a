import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { ManualText } from "@/components/site/manual-text";
import type { PageProps } from "@/lib/site/http/page";
import { manualPage } from "@/lib/site/queries/manual";

type Props = PageProps<{ page: string }>;

const pageNamed = cache(manualPage);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: pageNamed((await params).page)?.title };
}

export default async function ManualPage({ params }: Props): Promise<ReactNode> {
  return <ManualText page={pageNamed((await params).page) ?? notFound()} />;
}
