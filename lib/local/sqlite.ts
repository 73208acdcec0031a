import ForOlderNode from "better-sqlite3";
import Current from "better-sqlite3-13";

export const HAS_CURRENT_DRIVER = Number(process.versions.napi) >= 10;

/**
 * The SQLite driver, which all other files take from here. Version 13 ships its binaries, but they need Node-API 10
 * (Node 22.14 or later) and crash an older Node. There, set-up compiles version 12, which has the same interface.
 */
export const Database = HAS_CURRENT_DRIVER ? Current : ForOlderNode;

export type Database = Current.Database;
export type Statement<Values extends unknown[] = unknown[], Row = unknown> = Current.Statement<Values, Row>;
