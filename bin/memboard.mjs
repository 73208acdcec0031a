#!/usr/bin/env node
await import(new URL("../dist/cli.mjs", import.meta.url).href);
