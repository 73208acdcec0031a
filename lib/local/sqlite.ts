import ForOlderNode from "better-sqlite3";
import Current from "better-sqlite3-13";
import { HAS_CURRENT_DRIVER } from "./sqlite-driver.mjs";

/** The SQLite driver that this Node can load. All other files take it from here. */
export const Database = HAS_CURRENT_DRIVER ? Current : ForOlderNode;

export type Database = Current.Database;
export type Statement<Values extends unknown[] = unknown[], Row = unknown> = Current.Statement<Values, Row>;
