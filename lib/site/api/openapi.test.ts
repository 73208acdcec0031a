import { expect, test } from "vitest";
import { appRoutes } from "@/lib/testing/app-routes";
import { openApiDocument } from "./openapi";

const { paths } = JSON.parse(JSON.stringify(openApiDocument("https://board.example")));

test("the document has every route under /api/v1, and no other", () => {
  const served = appRoutes()
    .filter((route) => route.includes(" /api/v1/") && !route.includes("..."))
    .map((route) => route.replace("/api/v1", "").replace(/\[(\w+)\]/g, "{$1}"));
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(documented.sort(), "lib/site/api/operations.ts").toEqual(served.sort());
});

test("a parameter has the type that it is read as, and is required only if it has no default", () => {
  const parameters = Object.fromEntries(paths["/runs"].post.parameters.map((one) => [one.name, one]));
  expect(parameters.publish).toMatchObject({ required: false, schema: { type: "boolean", default: false } });
  expect(parameters.baseline.schema.enum).toEqual(["no-memory", "full-history"]);
  const required = paths["/runs/{id}/tasks/{task}/value"].get.parameters.filter((one) => one.required);
  expect(required.map(({ name }) => name)).toEqual(["id", "task", "path"]);
});

test("no schema refers to a definition that the document lacks", () => {
  expect(new Set(JSON.stringify(paths).match(/"\$ref":"[^"]*"/g))).toEqual(
    new Set(['"$ref":"#/components/responses/Problem"']),
  );
});
