// Plain JavaScript, since set-up reads it before anything is installed or built.

/**
 * Version 13 of better-sqlite3 ships its binaries, but they need Node-API 10 (Node 22.14 or later) and crash an older
 * Node. There, set-up compiles version 12, which has the same interface.
 */
export const HAS_CURRENT_DRIVER = Number(process.versions.napi) >= 10;
