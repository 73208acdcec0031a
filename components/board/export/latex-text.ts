const SYMBOLS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After the \\ that ends a row, a bracket or a star would be read as part of that command.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "--",
  "—": "---",
  "‘": "`",
  "’": "'",
  "“": "``",
  "”": "''",
  "…": "\\dots{}",
  "†": "\\dag{}",
  "·": "\\textperiodcentered{}",
  "²": "\\textsuperscript{2}",
  "³": "\\textsuperscript{3}",
  ...Object.fromEntries(Array.from("&%$#_{}", (special) => [special, `\\${special}`])),
};

const pairs = (characters: string, commands: string): [string, string][] =>
  commands.split(" ").map((command, at) => [characters.charAt(at), command]);

const MATHS = new Map([
  ...pairs(
    "αβγδεζηθικλμν",
    "\\alpha \\beta \\gamma \\delta \\epsilon \\zeta \\eta \\theta \\iota \\kappa \\lambda \\mu \\nu",
  ),
  ...pairs("ξοπρστυφχψω", "\\xi o \\pi \\rho \\sigma \\tau \\upsilon \\phi \\chi \\psi \\omega"),
  ...pairs("ΓΔΘΛΞΠΣΦΨΩ", "\\Gamma \\Delta \\Theta \\Lambda \\Xi \\Pi \\Sigma \\Phi \\Psi \\Omega"),
  ...pairs("−×±≤≥≠≈∞→←↑↓", "- \\times \\pm \\leq \\geq \\neq \\approx \\infty \\to \\leftarrow \\uparrow \\downarrow"),
]);
const LETTERS = new Map(pairs("ßæÆœŒøØłŁı", "ss ae AE oe OE o O l L i"));
/** By the combining mark that Unicode splits from a letter. */
const ACCENTS = new Map(
  pairs("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "` ' ^ ~ = u . \" r H v c"),
);

function escaped(character: string): string {
  if (SYMBOLS[character]) return SYMBOLS[character];
  if (character <= "~") return character;
  if (MATHS.has(character)) return `$${MATHS.get(character)}$`;
  if (LETTERS.has(character)) return `{\\${LETTERS.get(character)}}`;
  const [letter = "", mark = "", ...more] = character.normalize("NFD");
  if (/[a-z]/i.test(letter) && ACCENTS.has(mark) && more.length === 0) return `\\${ACCENTS.get(mark)}{${letter}}`;
  const plain = character.normalize("NFKC");
  if (plain !== character) return latexText(plain);
  return `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}{]}`;
}

/** Plain ASCII that pdfLaTeX sets with no package. A character that its fonts lack is written as its code point. */
export const latexText = (text: string): string => Array.from(text.normalize(), escaped).join("");
