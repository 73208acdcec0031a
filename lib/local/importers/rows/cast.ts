import type { RowRules } from "@/lib/core/benchmarks/mapping";
import { AROUND, DECLARED_ROLES, NO_FIELD, type Notice, type Reading, type Role, textOf } from "@/lib/core/bundle";
import type { Found } from "./find";
import type { Guide } from "./guide";
import { NAMES } from "./names";
import { type Field, isNamed, isOnTop, named, valueAt } from "./survey";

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

export const whichAnswer = (fields: Field[]): Doubt =>
  new Doubt("answer", `the system's answer could be in ${quoted(fields)}.`, true);

export const quoted = (fields: readonly Field[], joint = " or "): string =>
  fields.map(({ name }) => `"${name}"`).join(joint);

/** Which fields play which role in one file's rows. Forks mix names, so a role may have several, tried in turn. */
export class Cast {
  readonly roles = new Map<Role, { fields: Field[]; by: By }>();
  /** Doubts that leave the other figures as they are, and so do not stop the reading. */
  readonly questions: Notice[] = [];
  private readonly byName = new Map<string, Field | undefined>();

  constructor(
    readonly fields: Field[],
    readonly sample: readonly Found[],
    readonly guide: Guide,
    /** Null for a plain table, whose other columns may be any of a bundle's fields. */
    readonly rules: RowRules | null,
  ) {
    for (const [role, flag] of DECLARED_ROLES) {
      const name = guide.declared[flag];
      if (name === undefined) continue;
      const exact = fields.filter((field) => field.name === name);
      this.roles.set(role, { fields: (exact.length ? exact : named(fields, [name])).slice(0, 1), by: "declared" });
      if (name.toLowerCase() === NO_FIELD && exact.length === 0) this.roles.set(role, { fields: [], by: "declared" });
    }
    for (const [role, names] of Object.entries(rules?.fields ?? {}) as [Role, string[]][]) {
      const own = named(this.free(), names);
      this.take(role, own.length ? own : named(fields, names).filter(({ path }) => path[0] === AROUND), "mapping");
    }
  }

  of(role: Role): Field[] {
    return this.roles.get(role)?.fields ?? [];
  }

  /** Whether any of these roles has a field. */
  has(...roles: Role[]): boolean {
    return roles.some((role) => this.of(role).length > 0);
  }

  /** Whether the role is still to be worked out. */
  lacks(role: Role): boolean {
    return !this.roles.has(role);
  }

  take(role: Role, fields: Field[], by: By = "name"): void {
    if (fields.length && this.lacks(role)) this.roles.set(role, { fields, by });
  }

  takeFirst(role: Role, fields: Field[], by?: By): void {
    this.take(role, fields.slice(0, 1), by);
  }

  taken(): Field[] {
    return [...this.roles.values()].flatMap(({ fields }) => fields);
  }

  /** The row's own fields that have no role, and are no part of one that has. */
  free(): Field[] {
    const taken = this.taken();
    return this.fields.filter(
      (field) =>
        field.path[0] !== AROUND && !taken.some(({ name }) => field.name === name || field.name.startsWith(`${name}.`)),
    );
  }

  /** The free fields with the role's usual names, unless the mapping has names of its own for it. */
  usual(role: Role): Field[] {
    return this.rules?.fields?.[role] ? [] : named(this.free(), NAMES[role]);
  }

  /** The same, but in a plain table only its own columns count, and nothing inside them. */
  plainly(role: Role): Field[] {
    return this.usual(role).filter((field) => this.rules || isOnTop(field));
  }

  value(row: Found, role: Role): unknown {
    const known = this.roles.get(role);
    if (!known) return undefined;
    for (const field of known.fields) {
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

  find(name: string): Field | undefined {
    if (!this.byName.has(name))
      this.byName.set(
        name,
        this.fields.find((field) => field.path[0] !== AROUND && isNamed(field, name)),
      );
    return this.byName.get(name);
  }

  ask(role: Role, problem: string): void {
    const remedy = `Say which field it is, or "${NO_FIELD}": in the run's Settings, or with --${role}-column.`;
    this.questions.push({ code: "unclear-field", severity: "warning", message: problem, remedy });
  }
}
