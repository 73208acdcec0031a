import {
  type ArgType,
  type ColumnType,
  ColumnTypeEnum,
  DriverAdapterError,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import { LRUCache } from "lru-cache";
import { type Database, isSqliteError, openDatabase, type Statement } from "@/lib/local/sqlite";

/** Every type that Prisma's migrations declare for SQLite. */
const DECLARED: Record<string, ColumnType> = {
  BIGINT: ColumnTypeEnum.Int64,
  BLOB: ColumnTypeEnum.Bytes,
  BOOLEAN: ColumnTypeEnum.Boolean,
  DATETIME: ColumnTypeEnum.DateTime,
  DECIMAL: ColumnTypeEnum.Numeric,
  INTEGER: ColumnTypeEnum.Int32,
  JSONB: ColumnTypeEnum.Json,
  REAL: ColumnTypeEnum.Double,
  TEXT: ColumnTypeEnum.Text,
};

/** A computed column, such as a count, declares no type, so its values tell. */
function typeOfValues(rows: unknown[][], column: number): ColumnType {
  const value = rows.find((row) => row[column] !== null)?.[column];
  if (typeof value === "string") return ColumnTypeEnum.Text;
  if (typeof value === "number") return ColumnTypeEnum.UnknownNumber;
  return value instanceof Uint8Array ? ColumnTypeEnum.Bytes : ColumnTypeEnum.Int64;
}

/** Times are compared as text, so they must keep the form in which earlier versions stored them. */
export const storedTime = (time: Date): string => time.toISOString().replace("Z", "+00:00");

function toStored(value: unknown, type: ArgType | undefined): unknown {
  if (typeof value === "boolean") return Number(value);
  if (value instanceof Date) return storedTime(value);
  if (typeof value !== "string") return value;
  switch (type?.scalarType) {
    case "int":
    case "float":
    case "decimal":
      return Number(value);
    case "bigint":
      return BigInt(value);
    case "datetime":
      return storedTime(new Date(value));
    case "bytes":
      return Buffer.from(value, "base64");
    default:
      return value;
  }
}

function fromStored(value: unknown): unknown {
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** So that a clash has the same code, P2002, as on PostgreSQL. Any other fault keeps SQLite's own code and words. */
function forPrisma(error: unknown): unknown {
  if (!isSqliteError(error) || !/^SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY)$/.test(error.code)) return error;
  const fields = error.message.match(/(?<=\.)\w+/g) ?? [];
  return new DriverAdapterError({ kind: "UniqueConstraintViolation", constraint: { fields } });
}

/**
 * Runs Prisma's queries on one connection. Prisma's own adapter would bring a second driver, which needs a compiler,
 * and it prepares each statement anew every time.
 */
export class SqliteQueries {
  private readonly db: Database;
  private readonly statements = new LRUCache<string, Statement<unknown[], unknown[]>>({
    max: 300,
    memoMethod: (sql) => this.db.prepare<unknown[], unknown[]>(sql).safeIntegers(),
  });

  constructor(file: string) {
    this.db = openDatabase(file, { timeout: 30_000 });
  }

  async queryRaw(query: SqlQuery): Promise<SqlResultSet> {
    return this.use(query, (statement, values) => {
      if (!statement.reader) {
        statement.run(values);
        return { columnNames: [], columnTypes: [], rows: [] };
      }
      const rows = statement.raw().all(values);
      const columns = statement.columns();
      return {
        columnNames: columns.map(({ name }) => name),
        columnTypes: columns.map(({ type }, column) => DECLARED[type ?? ""] ?? typeOfValues(rows, column)),
        rows: rows.map((row) => row.map(fromStored)),
      };
    });
  }

  async executeRaw(query: SqlQuery): Promise<number> {
    return this.use(query, (statement, values) => statement.run(values).changes);
  }

  async executeScript(script: string): Promise<void> {
    this.db.exec(script);
  }

  close(): void {
    this.db.close();
  }

  private use<T>(
    { sql, args, argTypes }: SqlQuery,
    run: (statement: Statement<unknown[], unknown[]>, values: unknown[]) => T,
  ): T {
    try {
      const values = args.map((value, at) => toStored(value, argTypes[at]));
      return run(this.statements.memo(sql), values);
    } catch (error) {
      throw forPrisma(error);
    }
  }
}
