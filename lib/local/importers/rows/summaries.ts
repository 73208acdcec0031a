import { groupBy } from "@/lib/core/stats/group-by";
import type { UploadFile } from "@/lib/local/files";
import { aboutValue } from "./header";
import { ABOUT, GENERIC_WORD, nameWords } from "./names";
import type { Run } from "./run";
import { statedIn } from "./stated";
import { Totals } from "./totals";

const IDENTITY = [...ABOUT.system, ...ABOUT.reasoner];

const ownWords = ({ name }: UploadFile): string[] => nameWords(name).filter((word) => !GENERIC_WORD.test(word));
const isWithin = (words: string[], others: string[]): boolean => words.every((word) => others.includes(word));

/** How a summary is named beside a run. `a_summary.json` is after `a.json`, unlike `b.json`, and open to `rows.json`. */
function naming(summary: UploadFile, { filesWithRows }: Run): "after" | "open" | "unlike" {
  const [words, names] = [ownWords(summary), filesWithRows.map(ownWords)];
  const isTwin = filesWithRows.some(({ name }) => name === summary.name.replace(/_(stats|summary)/, ""));
  if (isTwin || names.some((own) => own.length && own.join() === words.join())) return "after";
  const shared = names.reduce((all, own) => all.filter((word) => own.includes(word)));
  return isWithin(shared, words) || isWithin(words, names.flat()) ? "open" : "unlike";
}

/** Gives each run the files with no rows that describe it. One that could as well be another's would lend a wrong reasoner. */
export async function addSummaries(runs: Run[], spare: UploadFile[]): Promise<void> {
  const neighbours = groupBy(runs, ({ lead }) => lead.files[0]?.folder);
  const counted = new Map<Run, Totals>();
  for (const file of spare) {
    const beside = neighbours.get(file.folder) ?? [];
    const named = ownersByName(file, beside);
    const owners = named.length ? named : await ownerByFigure(file, beside, counted);
    for (const run of owners) run.summaries.push(file);
  }
  for (const run of runs) {
    // Files that name different systems or reasoners are not all about this run.
    const headers = [...run.filesWithRows, ...run.summaries].map((file) => run.lead.source.headerOf([file]));
    if (IDENTITY.some((name) => new Set(headers.flatMap((one) => aboutValue(one, [name]) ?? [])).size > 1))
      run.summaries = run.summaries.filter((file) => naming(file, run) === "after");
  }
}

function ownersByName(file: UploadFile, runs: Run[]): Run[] {
  const header = runs[0]?.lead.source.headerOf([file]) ?? [];
  const fitting = runs.filter((run) => naming(file, run) !== "unlike");
  return fitting.filter((run) => {
    const { files, label } = run.lead;
    if (!statedIn(header, run.lead).length && !aboutValue(header, [...IDENTITY, ...ABOUT.judge])) return false;
    const listsRun = label && header.some(({ path }) => path.includes(label));
    const isRival = ({ lead }: Run): boolean => lead.files[0] !== files[0] && !(listsRun && lead.label !== label);
    return naming(file, run) === "after" || !fitting.some(isRival);
  });
}

/** Whatever a summary is called, it is that of the only run whose rows give its overall figure. */
async function ownerByFigure(file: UploadFile, runs: Run[], counted: Map<Run, Totals>): Promise<Run[]> {
  const owners: Run[] = [];
  for (const run of runs) {
    const stated = statedIn(run.lead.source.headerOf([file]), run.lead).filter(({ ability }) => !ability);
    if (stated.length === 0) continue;
    const totals = counted.get(run) ?? new Totals(run);
    if (!counted.has(run)) for await (const rows of run.read()) for (const row of rows) totals.see(row.result);
    counted.set(run, totals);
    if (stated.some((figure) => totals.bearsOut(figure))) owners.push(run);
  }
  return owners.length === 1 ? owners : [];
}
