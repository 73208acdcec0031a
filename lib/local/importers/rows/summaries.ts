import type { UploadFile } from "@/lib/local/files";
import { aboutValue } from "./header";
import type { Joined } from "./join";
import { ABOUT, GENERIC_WORD, nameWords } from "./names";
import { statedIn } from "./stated";

const IDENTITY = [...ABOUT.system, ...ABOUT.reasoner];

const filesOf = ({ sheets }: Joined): UploadFile[] => sheets.flatMap(({ files }) => files);
const ownWords = ({ name }: UploadFile): string[] => nameWords(name).filter((word) => !GENERIC_WORD.test(word));
const isWithin = (words: string[], others: string[]): boolean => words.every((word) => others.includes(word));

/** How a summary is named beside a run. `a_summary.json` is after `a.json`, unlike `b.json`, and open to `rows.json`. */
function naming(summary: UploadFile, run: Joined): "after" | "open" | "unlike" {
  const [words, names] = [ownWords(summary), filesOf(run).map(ownWords)];
  const isTwin = filesOf(run).some(({ name }) => name === summary.name.replace(/_(stats|summary)/, ""));
  if (isTwin || names.some((own) => own.length && own.join() === words.join())) return "after";
  const shared = names.reduce((all, own) => all.filter((word) => own.includes(word)));
  return isWithin(shared, words) || isWithin(words, names.flat()) ? "open" : "unlike";
}

/** The files with no rows that describe a run. One that could as well be another run's would lend a wrong reasoner. */
export function summariesOf(run: Joined, neighbours: Joined[], spare: UploadFile[]): UploadFile[] {
  const [first] = run.sheets;
  const { source, label } = first;
  const rivals = neighbours.filter(({ sheets: [{ files }] }) => files[0] !== first.files[0]);
  const summaries = spare.filter((file) => {
    const header = source.headerOf([file]);
    if (!statedIn(header, first).length && !aboutValue(header, [...IDENTITY, ...ABOUT.judge])) return false;
    const own = naming(file, run);
    if (own !== "open") return own === "after";
    const listsRun = label && header.some(({ path }) => path.includes(label));
    return rivals.every((rival) => (listsRun && rival.sheets[0].label !== label) || naming(file, rival) === "unlike");
  });
  // Files that name different systems or reasoners are not all about this run.
  const headers = [...filesOf(run), ...summaries].map((file) => source.headerOf([file]));
  const disagree = IDENTITY.some((name) => new Set(headers.flatMap((one) => aboutValue(one, [name]) ?? [])).size > 1);
  return disagree ? summaries.filter((file) => naming(file, run) === "after") : summaries;
}
