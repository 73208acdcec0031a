import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { z } from "zod";
import { parseAt } from "@/lib/core/bundle";
import { openDataFolder } from "./data-folder";
import { IN_ARGUMENTS } from "./flags";

const emailOf = (email: string): string => parseAt(z.object({ email: z.email() }), { email }, IN_ARGUMENTS).email;

export function tokenCommand(program: Command): void {
  program
    .command("token")
    .description("Print a new API token, creating its user if need be")
    .argument("<email>", "the user's address")
    .option("--admin", "make the user an admin")
    .addHelpText("after", "\nExample:\n  export MEMBOARD_TOKEN=$(memboard token me@example.org)")
    .action(async (address: string, { admin = false }: { admin?: boolean }) => {
      const email = emailOf(address);
      await openDataFolder();
      const user = await (await import("@/lib/site/auth/users")).ensureUser(email, admin);
      console.log(await (await import("@/lib/site/auth/tokens")).createToken(user.id, "Command line"));
    });
}

export function passwordCommand(program: Command): void {
  program
    .command("password")
    .description("Give a user a new password, print it, and sign them out everywhere")
    .argument("<email>", "the user's address")
    .option("--stdin", "read the password from standard input, and print nothing")
    .addHelpText("after", "\nExample:\n  memboard password me@example.org")
    .action(async (address: string, { stdin = false }: { stdin?: boolean }) => {
      const email = emailOf(address);
      const password = stdin
        ? (await text(process.stdin)).replace(/\r?\n$/, "")
        : randomBytes(15).toString("base64url");
      await openDataFolder();
      if (await (await import("@/lib/site/auth/users")).resetPassword(email, password))
        console.error("This account was made without an invitation, so its tokens and GitHub sign-in are revoked too.");
      if (!stdin) console.log(password);
    });
}
