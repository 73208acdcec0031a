/** Next calls this as a navigation begins. `LoadingBar` shows until the next page has arrived. */
export function onRouterTransitionStart(url: string, kind: string): void {
  const { pathname, search } = new URL(url, location.href);
  if (kind !== "traverse" && pathname + search !== location.pathname + location.search)
    document.documentElement.toggleAttribute("data-loading", true);
}
