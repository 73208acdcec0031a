/** The points that no other beats on one of cost and merit without losing on the other, by rising cost. */
export function paretoFront<Point extends { cost: number; merit: number }>(points: readonly Point[]): Point[] {
  const front: Point[] = [];
  for (const point of points.toSorted((a, b) => a.cost - b.cost || b.merit - a.merit)) {
    const last = front.at(-1);
    if (!last || point.merit > last.merit || (point.merit === last.merit && point.cost === last.cost))
      front.push(point);
  }
  return front;
}
