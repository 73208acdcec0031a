import { type RefObject, useEffect, useRef, useState } from "react";

/** The server draws so many rows, since it cannot know how tall the list is. */
const FIRST_ROWS = 16;
/** Rows beyond each edge, so that Tab can reach the next and a short scroll shows no gap. */
const SPARE_ROWS = 4;

type RowsInView = { scroller: RefObject<HTMLDivElement | null>; first: number; end: number };

/**
 * Which rows of a long list to draw, where all have one height. The row at `current` is kept in view.
 * A library that measures rows of any height would nearly double the explorer's own script.
 */
export function useRowsInView(rowHeight: number, current: number): RowsInView {
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [count, setCount] = useState(FIRST_ROWS);

  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const measure = (): void => {
      setTop(Math.floor(list.scrollTop / rowHeight));
      setCount(Math.ceil(list.clientHeight / rowHeight));
    };
    const resizing = new ResizeObserver(measure);
    resizing.observe(list);
    list.addEventListener("scroll", measure);
    return () => {
      resizing.disconnect();
      list.removeEventListener("scroll", measure);
    };
  }, [rowHeight]);

  // It turns like a page, since scrolling by a row would draw the whole list again at every step.
  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const offset = current * rowHeight - list.scrollTop;
    if (offset < rowHeight || offset > list.clientHeight - 2 * rowHeight)
      list.scrollTop += offset - (list.clientHeight - rowHeight) / 2;
  }, [rowHeight, current]);

  return { scroller, first: Math.max(0, top - SPARE_ROWS), end: top + count + SPARE_ROWS };
}
