import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  serverExternalPackages: ["better-sqlite3", "@prisma/adapter-better-sqlite3"],
  turbopack: { root: import.meta.dirname },
  // `npm test` runs the type checker, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
