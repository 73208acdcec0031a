import type { TextTable } from "./table";

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");

/** Also stops the links that a renderer would make of a bare address, and its mathematics and mentions. */
const markdownText = (text: string): string =>
  oneLine(text).replace(/[\\`*_[\]<>|&~$#@!]|:(?=\S)|(?<=www)\./gi, "\\$&");

export function markdown(tables: readonly TextTable[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const parts = tables.flatMap(({ caption, headings, numeric, rows, notes }) => [
    `**${markdownText(caption)}**`,
    [
      headings.map(markdownText),
      numeric.map((right) => (right ? "--:" : ":--")),
      ...rows.map((row) => row.map(markdownText)),
    ]
      .map(line)
      .join("\n"),
    markdownText(notes.join(" ")),
  ]);
  return `${parts.join("\n\n")}\n`;
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "–": "--",
  "−": "$-$",
  "×": "$\\times$",
  "†": "\\dag{}",
  "·": "\\textperiodcentered{}",
  τ: "$\\tau$",
  "²": "\\textsuperscript{2}",
};

const latexText = (text: string): string =>
  oneLine(text).replace(/[&%$#_{}\\~^<>|–−×†·τ²]/g, (character) => LATEX[character] ?? `\\${character}`);

export function latex(tables: readonly TextTable[]): string {
  const line = (cells: readonly string[]): string => `    ${cells.map(latexText).join(" & ")} \\\\`;
  const parts = tables.map(({ caption, headings, numeric, rows, notes }) =>
    [
      "\\begin{table*}",
      `  \\caption{${latexText([caption, ...notes].join(" "))}}`,
      "  \\resizebox{\\linewidth}{!}{%",
      `  \\begin{tabular}{${numeric.map((right) => (right ? "r" : "l")).join("")}}`,
      "    \\toprule",
      line(headings),
      "    \\midrule",
      ...rows.map(line),
      "    \\bottomrule",
      "  \\end{tabular}}",
      "\\end{table*}",
    ].join("\n"),
  );
  return `% Needs \\usepackage{booktabs,graphicx}\n${parts.join("\n\n")}\n`;
}
