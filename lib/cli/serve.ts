import type { Command } from "commander";

const HELP = `
Settings, from the environment:
  PORT           3000
  HOST           127.0.0.1
  MEMBOARD_DATA  ./data, the folder that holds everything that the site stores
  MEMBOARD_URL   the public address, if the site is hosted
For PostgreSQL, S3, logs and limits, see docs/hosting.md.

Example:
  PORT=8080 MEMBOARD_DATA=/srv/memboard memboard serve`;

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the site")
    .addHelpText("after", HELP)
    .action(async () => (await import("@/lib/site/server/start")).startSite());
}
