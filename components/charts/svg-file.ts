const SVG = "http://www.w3.org/2000/svg";
const INHERITED = ["fill", "stroke", "font-size", "font-weight", "paint-order"];
const LINE = 20;

/** A copy that needs no style sheet: what the theme decided is written on each element. */
function standalone(original: SVGSVGElement): SVGSVGElement {
  const copy = document.importNode(original, true);
  const copies = copy.querySelectorAll("*");
  for (const [at, element] of original.querySelectorAll("*").entries()) {
    const style = getComputedStyle(element);
    for (const property of INHERITED) copies[at]?.setAttribute(property, style.getPropertyValue(property));
  }
  copy.removeAttribute("style");
  return copy;
}

function element(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const created = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) created.setAttribute(attribute, String(value));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold them
  created.textContent = text.replace(/[\0-\x1f\ufffe\uffff]/g, " ");
  return created;
}

/** The chart in a frame as a file of its own, with its title and legend. Null until it has been drawn. */
export function svgFileOf(frame: HTMLElement, title: string): Blob | null {
  const plot = frame.querySelector<SVGSVGElement>("[data-plot] svg");
  if (!plot) return null;
  const { width, height } = plot.getBoundingClientRect();
  const { color, backgroundColor } = getComputedStyle(frame);
  const keys = [...frame.querySelectorAll("[data-legend] li")];
  const whole = height + LINE * (keys.length + 2.5);
  const file = element("svg", { width, height: whole, viewBox: `0 0 ${width} ${whole}`, "font-family": "sans-serif" });
  const place = (part: SVGSVGElement, x: number, y: number): void => {
    const group = element("g", { transform: `translate(${x} ${y})` });
    group.append(standalone(part));
    file.append(group);
  };
  file.append(
    element("rect", { width, height: whole, fill: backgroundColor }),
    element("text", { x: 12, y: LINE, fill: color, "font-size": 14, "font-weight": 600 }, title),
  );
  place(plot, 0, 1.5 * LINE);
  for (const [at, key] of keys.entries()) {
    const top = height + LINE * (at + 2);
    const mark = key.querySelector("svg");
    if (mark) place(mark, 12, top);
    file.append(element("text", { x: 44, y: top + 10, fill: color, "font-size": 12 }, key.textContent ?? ""));
  }
  return new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" });
}
