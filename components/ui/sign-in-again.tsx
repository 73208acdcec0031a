import type { ReactNode } from "react";

/** It opens a new tab, so that this one keeps what was typed or chosen. */
export function SignInAgain(): ReactNode {
  return (
    <span>
      <a href="/sign-in" target="_blank" rel="noreferrer" className="link">
        Sign in
      </a>{" "}
      in a new tab, then come back and try again.
    </span>
  );
}
