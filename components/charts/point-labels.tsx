"use client";

import type { ReactNode } from "react";
import { usePlotArea, useXAxisScale, useYAxisScale } from "recharts";
import type { Point } from "./plot-spec";

type Box = { left: number; right: number; top: number };

const HEIGHT = 13;
const LETTER = 6.2;
const LONGEST = 32;

const overlap = (a: Box, b: Box): boolean => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < HEIGHT;

/** Names each point beside it, wherever that covers nothing. The tooltip names those that are left out. */
export function PointLabels({ points }: { points: readonly Point[] }): ReactNode {
  const [toX, toY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!toX || !toY || !area) return null;
  const placed = points.map(({ x, y, label }) => ({ x: toX(x) ?? 0, y: toY(y) ?? 0, label }));
  const taken = placed.map(({ x, y }): Box => ({ left: x - 5, right: x + 5, top: y - HEIGHT / 2 }));
  return placed.map(({ x, y, label }) => {
    if (!label) return null;
    const text = label.length > LONGEST ? `${label.slice(0, LONGEST - 1)}…` : label;
    const width = text.length * LETTER;
    const box = [0, -HEIGHT, HEIGHT]
      .flatMap((shift) =>
        [x + 8, x - 8 - width].map((left) => ({ left, right: left + width, top: y - HEIGHT / 2 + shift })),
      )
      .find((one) => one.left >= area.x && one.right <= area.x + area.width && !taken.some((box) => overlap(box, one)));
    if (!box) return null;
    taken.push(box);
    const after = box.left > x;
    return (
      <text
        key={`${box.left} ${box.top}`}
        x={after ? box.left : box.right}
        y={box.top + 10}
        textAnchor={after ? "start" : "end"}
        fontSize={11}
        fill="var(--color-ink)"
      >
        {text}
      </text>
    );
  });
}
