import { useRef, useState } from "react";
import { type Picked, parcelOf, send } from "./send";

export type Transfer = {
  /** The share that has been sent, or null when nothing is under way. */
  sent: number | null;
  error: Error | null;
  /** Resolves to the reply, or to null if it failed. */
  start(picked: readonly Picked[], urlFor: (filename: string) => string): Promise<Record<string, unknown> | null>;
  stop(): void;
};

export function useTransfer(): Transfer {
  const [sent, setSent] = useState<number | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const stopper = useRef<AbortController>(null);
  return {
    sent,
    error,
    stop: () => stopper.current?.abort(),
    async start(picked, urlFor) {
      stopper.current = new AbortController();
      setError(null);
      setSent(0);
      try {
        const { filename, body } = await parcelOf(picked);
        return await send(urlFor(filename), body, setSent, stopper.current.signal);
      } catch (failure) {
        setError(failure instanceof Error ? failure : new Error(String(failure)));
        return null;
      } finally {
        setSent(null);
      }
    },
  };
}
