/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // The site's own server does it, at a quicker level.
  compress: false,
  // Every client gets the title with the page. When it is sent later, a refreshed page can go 300 ms without one.
  htmlLimitedBots: /./,
  // Compiling these for the server would take most of the build's time, and gain nothing.
  serverExternalPackages: [
    "@aws-sdk/client-s3",
    "@aws-sdk/lib-storage",
    "@prisma/adapter-pg",
    "file-type",
    "gpt-tokenizer",
    "hyparquet",
    "pg-boss",
    "umzug",
  ],
  turbopack: { root: import.meta.dirname },
  experimental: { serverSourceMaps: false, turbopackSourceMaps: false, preloadEntriesOnStart: false },
  // `npm test` runs the type checker, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
