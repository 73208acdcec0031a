import { createAuthClient } from "better-auth/client";
import { useState } from "react";

type Client = ReturnType<typeof createAuthClient<Record<never, never>>>;
type AuthCall = (client: Client) => Promise<{ error: { message?: string } | null }>;
type State = { pending?: boolean; error?: string; done?: boolean };

/** Calls better-auth from the browser, where its rate limits apply. With `next`, success leads there. */
export function useAuth(next?: string): [State, (call: AuthCall) => Promise<boolean>] {
  const [state, setState] = useState<State>({});
  async function send(call: AuthCall): Promise<boolean> {
    setState({ pending: true });
    const unreachable = { error: { message: "The server could not be reached." } };
    const { error } = await call(createAuthClient()).catch(() => unreachable);
    if (error) setState({ error: error.message ?? "That did not work. Try again in a moment." });
    else if (next) location.assign(next);
    else setState({ done: true });
    return !error;
  }
  return [state, send];
}
