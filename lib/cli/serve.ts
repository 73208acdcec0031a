import type { Command } from "commander";

const HELP = `
Settings, from the environment:
  PORT           3000
  HOST           127.0.0.1
  MEMBOARD_DATA  ./data, the folder that holds everything that the site stores
  MEMBOARD_URL   the public address, if the site is hosted
For PostgreSQL, S3, logs and limits, see the site's /docs/hosting.

Example:
  PORT=8080 MEMBOARD_DATA=/srv/memboard memboard serve`;

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the site")
    .option("--port <number>", "the port, in place of PORT")
    .option("--host <address>", "the address to listen on, in place of HOST")
    .addHelpText("after", HELP)
    .action(async ({ port, host }: { port?: string; host?: string }) => {
      // The worker and the site's own links read them from the environment.
      Object.assign(process.env, port && { PORT: port }, host && { HOST: host });
      await (await import("@/lib/site/server/start")).startSite();
    });
}
