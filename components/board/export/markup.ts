import { latexText } from "./latex-text";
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

const latexLine = (text: string): string => latexText(oneLine(text));

export function latex(tables: readonly TextTable[]): string {
  const line = (cells: readonly string[]): string => `    ${cells.map(latexLine).join(" & ")} \\\\`;
  const parts = tables.map(({ caption, headings, numeric, rows, notes }) =>
    [
      "\\begin{table*}",
      `  \\caption{${latexLine(caption)}}`,
      "  \\resizebox{\\linewidth}{!}{%",
      `  \\begin{tabular}{${numeric.map((right) => (right ? "r" : "l")).join("")}}`,
      "    \\toprule",
      line(headings),
      "    \\midrule",
      ...rows.map(line),
      "    \\bottomrule",
      "  \\end{tabular}}",
      // In the caption, the notes of a large board would be measured as one line, which TeX cannot hold.
      `  \\par\\smallskip{\\footnotesize ${latexLine(notes.join(" "))}\\par}`,
      "\\end{table*}",
    ].join("\n"),
  );
  return `% Needs \\usepackage{booktabs,graphicx}\n${parts.join("\n\n")}\n`;
}
