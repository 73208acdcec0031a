export type Shape = "circle" | "square" | "triangle" | "diamond";
export type Look = { colour: string; shape: Shape };

/** Hues after Okabe and Ito, which stay apart under colour-blindness, at a lightness that shows on both themes. */
const COLOURS = ["#3b7dd8", "#d98a00", "#009e73", "#cc6fa3", "#d55e00", "#3fb0dd", "#8a8f9c"] as const;
const SHAPES: readonly Shape[] = ["circle", "square", "triangle", "diamond"];

/** Colour never carries a meaning alone: shapes change too, and no pair comes twice in the first 28. */
export function lookOf(index: number): Look {
  return { colour: COLOURS[index % COLOURS.length] ?? COLOURS[0], shape: SHAPES[index % SHAPES.length] ?? "circle" };
}

/** Each fits a circle of radius 5 about the origin. */
export const SHAPE_PATHS: Record<Shape, string> = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-3.5h7v7h-7z",
  triangle: "M0-4.5l4.5 8h-9z",
  diamond: "M0-5l5 5-5 5-5-5z",
};

/** Props for Recharts' axes and grid that follow the theme. */
export const AXIS = { stroke: "var(--color-edge)", tick: { fill: "var(--color-muted)", fontSize: 12 } } as const;
export const GRID = { stroke: "var(--color-line)" } as const;
