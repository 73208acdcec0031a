import type { Mapping } from "@/lib/core/benchmarks/mapping";
import { AROUND, type Reading, type Role, textOf } from "@/lib/core/bundle";
import type { Found } from "./find";
import type { Guide } from "./guide";
import { type Field, isNamed, isPartOf, valueAt } from "./survey";

type By = Reading["roles"][number]["by"];

/** A role that could not be settled. The reader adds the first rows, so that the owner can answer. */
export class Doubt extends Error {
  constructor(
    readonly role: Role,
    problem: string,
    /** The file holds results, and there is a choice to make between its fields. */
    readonly isChoice = false,
  ) {
    super(problem);
  }
}

export const quoted = (fields: readonly Field[]): string => fields.map(({ name }) => `"${name}"`).join(" or ");

/** Which fields play which role in one file's rows. Forks mix names, so a role may have several, tried in turn. */
export class Cast {
  readonly roles = new Map<Role, { fields: Field[]; by: By }>();
  /** Roles that were given to none of their candidates, for the owner to settle. */
  readonly doubts: { role: Role; fields: Field[]; reason: string }[] = [];
  /** The row's own fields that have no role, and are no part of one that has. */
  free: Field[];
  readonly around: Field[];
  /** A harness's log is read leniently. A plain table is held to our own format, and may have any of a bundle's fields. */
  readonly isLog: boolean;
  readonly rules: Mapping;
  private keyedGolds?: unknown[];

  constructor(
    readonly fields: Field[],
    readonly sample: readonly Found[],
    readonly guide: Guide,
    /** The rules of the harness whose log the rows are. A plain table has none. */
    rules: Mapping | null,
  ) {
    this.isLog = rules !== null;
    this.rules = rules ?? {};
    this.free = fields.filter(({ path }) => path[0] !== AROUND);
    this.around = fields.filter(({ path }) => path[0] === AROUND);
  }

  give(role: Role, fields: Field[], by: By): void {
    this.roles.set(role, { fields, by });
    this.free = this.free.filter((field) => !fields.some((taken) => field === taken || isPartOf(field, taken)));
  }

  of(role: Role): Field[] {
    return this.roles.get(role)?.fields ?? [];
  }

  /** Whether any of these roles has a field. */
  has(...roles: Role[]): boolean {
    return roles.some((role) => this.of(role).length > 0);
  }

  find(name: string): Field | undefined {
    return this.fields.find((field) => field.path[0] !== AROUND && isNamed(field, name));
  }

  value(row: Found, role: Role): unknown {
    for (const field of this.of(role)) {
      const value = valueAt(row, field);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** Whether some row of the sample has both fields, with different values. */
  differ(a: Field, b: Field): boolean {
    return this.sample.some((row) => {
      const [one, other] = [valueAt(row, a), valueAt(row, b)];
      return one !== undefined && other !== undefined && textOf(one).trim() !== textOf(other).trim();
    });
  }

  /** The gold of a row of the sample: the key's, if that may be looked at, or else its own. */
  goldAt(at: number): unknown {
    const { guide, sample } = this;
    this.keyedGolds ??= sample.map((row) => {
      const [id, question] = [this.value(row, "task"), this.value(row, "question")];
      const tasks = this.has("task") ? guide.withAlias(id) : guide.withQuestion(question);
      return guide.hidesGold ? undefined : tasks.find(({ gold }) => gold !== undefined)?.gold;
    });
    return this.keyedGolds[at] ?? (sample[at] && this.value(sample[at], "gold"));
  }
}
