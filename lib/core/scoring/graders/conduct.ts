import { type Check, type Conduct, type Expectation, isObject, type Notice, type Result } from "@/lib/core/bundle";

/** Python's `==` on JSON values: the order of keys is free, that of lists is not, and True equals 1. */
function equal(a: unknown, b: unknown): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => equal(item, b[at]));
  if (isObject(a)) return isObject(b) && Object.keys({ ...a, ...b }).every((key) => equal(a[key], b[key]));
  return (typeof a === "boolean" ? Number(a) : a) === (typeof b === "boolean" ? Number(b) : b);
}

/** tau2-bench's ACTION and COMMUNICATE rules. Undefined where that part of the conduct is not on record. */
export function isMet(expected: Expectation, { calls, said }: Conduct): boolean | undefined {
  if ("say" in expected) {
    const wanted = expected.say.toLowerCase();
    return said?.some((text) => /\S/.test(text) && text.toLowerCase().replaceAll(",", "").includes(wanted));
  }
  return calls?.some(
    ({ name, arguments: given }) =>
      name === expected.call &&
      (expected.compare ?? Object.keys(given)).every((key) => equal(given[key], expected.arguments[key])),
  );
}

const identity = (expected: Expectation | undefined): unknown =>
  expected && "call" in expected ? [expected.call, expected.arguments] : expected?.say;

const lacking = (among: readonly Pick<Check, "expects">[]) => (item: Pick<Check, "expects">) =>
  !among.some(({ expects }) => equal(identity(expects), identity(item.expects)));

/**
 * A result's checks, tested again wherever its conduct allows. Criteria that it left out are added, unless its
 * checks are those of some other task: it is then filed under the wrong id, which says nothing about its score.
 */
export function redoChecks({ task, checks = [], criteria, conduct = {} }: Result): {
  checks: Check[];
  notice?: Notice;
} {
  const stored = checks.filter(({ expects }) => expects);
  const omitted = criteria?.filter(lacking(stored)) ?? [];
  const mislabelled = criteria && (stored.length ? stored.some(lacking(criteria)) : omitted.length > 0);
  const added = (mislabelled ? [] : omitted).map((criterion) => ({
    ...criterion,
    passed: isMet(criterion.expects, conduct) ?? true,
  }));
  const redone = checks.map((check) => ({
    ...check,
    passed: (check.expects && isMet(check.expects, conduct)) ?? check.passed,
  }));
  const overturned = redone.find(({ passed }, index) => passed !== checks[index]?.passed);
  const notice = mislabelled ? mislabelledTask(task) : overturned && checkMismatch(task, overturned);
  return { checks: [...redone, ...added], notice };
}

const mislabelledTask = (task: string): Notice => ({
  code: "mislabelled-task",
  severity: "warning",
  message: `The checks stored for task "${task}" are not those that the file lists for that id. It was graded by its stored checks.`,
  remedy: "Check that task ids were kept when the file was put together. Comparisons task by task depend on them.",
});

const checkMismatch = (task: string, { name, passed }: Check): Notice => ({
  code: "check-mismatch",
  severity: "warning",
  message: `In task "${task}", the transcript ${passed ? "passes" : "fails"} the check ${name}, and the upload says otherwise. The reward is the same either way.`,
  remedy: "Upload the files as the harness wrote them.",
});
