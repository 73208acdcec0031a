import type { Command } from "commander";
import { z } from "zod";
import { parseAt } from "@/lib/bundle";
import { openDataFolder } from "./data-folder";

export function tokenCommand(program: Command): void {
  program
    .command("token")
    .description("Print a new API token, creating its user if need be")
    .argument("<email>", "the user's address")
    .option("--admin", "make the user an admin")
    .addHelpText("after", "\nExample:\n  export MEMBOARD_TOKEN=$(memboard token me@example.org)")
    .action(async (address: string, { admin = false }: { admin?: boolean }) => {
      const { email } = parseAt(z.object({ email: z.email() }), { email: address }, { file: "the command line" });
      await openDataFolder();
      const { createToken, ensureUser } = await import("@/lib/auth/tokens");
      console.log(await createToken((await ensureUser(email, admin)).id, "Command line"));
    });
}
