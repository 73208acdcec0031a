import { useEffect } from "react";

/** While there is a question, asks it before a link, a reload or a closed tab takes the page away. */
export function useLeaveWarning(question: string | undefined): void {
  useEffect(() => {
    if (!question) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const onClick = (event: MouseEvent): void => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      // A link to another step of the same page leaves its forms as they are.
      const staysHere = !link || link.target || event.metaKey || event.ctrlKey || "inPlace" in link.dataset;
      if (staysHere || window.confirm(question)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("click", onClick, options);
    window.addEventListener("beforeunload", (event) => event.preventDefault(), options);
    return () => listening.abort();
  }, [question]);
}
