import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { boardWith, contender } from "@/lib/testing/contenders";
import { folderWith } from "@/lib/testing/files";
import { latexText } from "./latex-text";
import { latex } from "./markup";
import { textTables } from "./table";

test.each([
  ["β-VAE ≥ 2×", "$\\beta$-VAE $\\geq$ 2$\\times$"],
  ["Zoë & Łukasz", 'Zo\\"{e} \\& {\\L}ukasz'],
  ["ＧＰＴ⁴", "GPT4"],
  ["记 🧠", "{[}U+8BB0{]} {[}U+1F9E0{]}"],
])("%s is written as %s", (text, written) => expect(latexText(text)).toBe(written));

// `.ci/run` installs TeX and sets this, so that there the test cannot skip.
const hasTex = Boolean(process.env.MEMBOARD_TEST_TEX) || spawnSync("pdflatex", ["--version"]).status === 0;

describe.skipIf(!hasTex)("with pdflatex installed", () => {
  test("a board compiles, whatever its runs are called", () => {
    const range = (from: number, to: number) =>
      String.fromCodePoint(...Array.from({ length: to - from }, (_, at) => from + at));
    const characters = range(0x20, 0x180) + range(0x391, 0x3ca) + range(0x2010, 0x2030) + range(0x2190, 0x2194);
    const names = [...(characters.match(/.{1,40}/gsu) ?? []), "[1] \\input{x} ≤≥≠≈∞±−", "记忆 🧠"];
    // Each run with no rank adds a sentence to the notes.
    const runs = names.flatMap((name, at) => [
      contender(name, 5 * at, { reasoner: name }),
      contender(name, at, { isControl: true }),
    ]);
    const board = { ...boardWith(...runs), snapshot: null, rescoring: 0, falseAbstentions: null };
    const cwd = folderWith({
      "board.tex": latex(textTables(board)),
      "paper.tex":
        "\\documentclass{article}\\usepackage{booktabs,graphicx}\\begin{document}\\input{board}\\end{document}",
    });
    const { status, stdout } = spawnSync("pdflatex", ["-halt-on-error", "-interaction=nonstopmode", "paper.tex"], {
      cwd,
      encoding: "utf8",
    });
    expect(status, stdout).toBe(0);
    expect(stdout).toContain("Output written on paper.pdf");
  });
});
