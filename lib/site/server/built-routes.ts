import { readFileSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join, posix, relative } from "node:path";
import { z } from "zod";
import { logFault } from "@/lib/site/store/log";
import { answerWith, type RouteHandler } from "./fetch-handler";

const Route = z.object({ page: z.string(), namedRegex: z.string() });
const RoutesManifest = z.object({ staticRoutes: z.array(Route), dynamicRoutes: z.array(Route) });
const Files = z.record(z.string(), z.string());

/** What Next builds from a page.tsx, and documents for hosts that do their own routing. */
type BuiltPage = { handler(request: IncomingMessage, response: ServerResponse, context: object): Promise<void> };
/** What it builds from a route.ts. `userland` is that file's own exports. */
type BuiltRoute = { routeModule: { ensureUserland(): Promise<void>; userland: { GET?: RouteHandler } } };

type Params = Record<string, string>;
/** False if it has left the request alone. */
type Answer = (request: IncomingMessage, response: ServerResponse, params: Params) => Promise<boolean>;

/** Next's router first tidies or redirects any other path, such as one with dots or a last slash. */
const PLAIN_PATH = /^\/$|^(\/(?!\.|%2e|_)[\w.~%:@-]+)+$/i;
/** Its router also reads or removes these headers. The two that an ordinary navigation sends mean nothing to it. */
const ROUTERS_HEADER = /^(x-(next|middleware|matched|now|prerender)|next-(?!url$|router-state-tree$))/;

/** The manifest puts a prefix before each parameter's name. */
const paramsOf = (groups: Params = {}): Params =>
  Object.fromEntries(
    Object.entries(groups).map(([name, text]) => [name.replace(/^nxtP/, ""), decodeURIComponent(text)]),
  );

/**
 * Hands an ordinary read of a page or of the API straight to its built file. Next's router serves rewrites, locales,
 * static pages and caches, none of which this site has, and takes longer than most of the API's replies do.
 * All else goes on to `next`.
 */
export function servingBuiltRoutes(root: string, next: RequestListener): RequestListener {
  const build = join(root, ".next");
  const manifest = (name: string): unknown => JSON.parse(readFileSync(join(build, name), "utf8"));
  const { staticRoutes, dynamicRoutes } = RoutesManifest.parse(manifest("routes-manifest.json"));
  const files = Files.parse(manifest("server/app-paths-manifest.json"));
  const load = createRequire(join(build, "server/index.js"));
  const relativeProjectDir = relative(process.cwd(), root);

  async function page(file: string): Promise<Answer> {
    const { handler }: BuiltPage = await load(`./${file}`);
    return (request, response) => handler(request, response, { requestMeta: { relativeProjectDir } }).then(() => true);
  }

  async function api(file: string): Promise<Answer> {
    const { routeModule }: BuiltRoute = await load(`./${file}`);
    await routeModule.ensureUserland();
    const { GET } = routeModule.userland;
    return async (request, response, params) =>
      GET !== undefined && answerWith(GET, request, response, params).then(() => true);
  }

  /** Undefined for what only Next serves. A parameter that takes several segments is Next's to split. */
  function loaderOf(route: string): (() => Promise<Answer>) | undefined {
    if (route.includes("[...")) return undefined;
    const [pageFile, apiFile] = [files[posix.join(route, "page")], files[`${route}/route`]];
    let loaded: Promise<Answer> | undefined;
    if (pageFile) return () => (loaded ??= page(pageFile));
    return apiFile && route.startsWith("/api/v1/") ? () => (loaded ??= api(apiFile)) : undefined;
  }

  const routes = [...staticRoutes, ...dynamicRoutes].map(({ page, namedRegex }) => ({
    pattern: new RegExp(namedRegex),
    loader: loaderOf(page),
  }));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const [path = ""] = (request.url ?? "").split("?", 1);
    if (request.method !== "GET" || !PLAIN_PATH.test(path)) return false;
    if (Object.keys(request.headers).some((name) => ROUTERS_HEADER.test(name))) return false;
    const route = routes.find(({ pattern }) => pattern.test(path));
    if (!route?.loader) return false;
    return (await route.loader())(request, response, paramsOf(route.pattern.exec(path)?.groups));
  }

  return async (request, response) => {
    try {
      if (!(await answer(request, response))) next(request, response);
    } catch (error) {
      logFault("a reply")(error);
      // A download that is cut short must not end as if it were whole.
      if (response.headersSent) response.destroy();
      else response.writeHead(500, { "content-type": "text/plain" }).end("The server met a fault of its own.\n");
    }
  };
}
