import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { FollowLinks } from "@/components/site/follow-links";
import { LoadingBar } from "@/components/site/loading-bar";
import { SiteHeader } from "@/components/site/site-header";
import { Link } from "@/components/ui/link";
import { isAdmin } from "@/lib/site/auth/access";
import { currentViewer } from "@/lib/site/http/page";
import "./globals.css";

// Next has the browser fetch it at once. A font that comes later makes it lay the whole page out twice.
const Inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-inter",
  adjustFontFallback: false,
});

export const metadata: Metadata = {
  title: { default: "Memboard", template: "%s · Memboard" },
  description: "A leaderboard and trace explorer for the memory of LLM agents.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await currentViewer();
  return (
    <html lang="en" className={Inter.variable}>
      <body className="flex min-h-dvh flex-col">
        <a href="#content" className="button fixed top-2 left-2 z-10 not-focus:sr-only">
          Skip to the content
        </a>
        <FollowLinks />
        <LoadingBar />
        <SiteHeader isSignedIn={viewer.user !== null} isAdmin={isAdmin(viewer)} />
        <main id="content" className="mx-auto w-full max-w-[90rem] flex-1 space-y-6 px-4 py-6 sm:px-6">
          {children}
        </main>
        <footer className="mx-auto flex w-full max-w-[90rem] gap-5 px-4 py-6 text-muted text-xs sm:px-6">
          <Link href="/history" className="hover:text-ink">
            History of the boards
          </Link>
          <Link href="/api" className="hover:text-ink">
            API
          </Link>
        </footer>
      </body>
    </html>
  );
}
