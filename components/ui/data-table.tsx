"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";
import { TableCard } from "./table-card";

export type Column = {
  id: string;
  header: ReactNode;
  /** The address that sorts by this column. The server sorts, so order lives in the URL and covers every page. */
  sortHref?: string;
  /** Stands beside the heading and outside its link, such as a `Term`. */
  aside?: ReactNode;
  numeric?: boolean;
  className?: string;
};

/** Cells are rendered by the page, on the server, and keyed by column id. */
export type DataRow = { id: string; cells: Record<string, ReactNode>; className?: string };

type Props = {
  label: string;
  columns: Column[];
  rows: DataRow[];
  sort?: { id: string; desc: boolean };
  omitted?: string[];
};

/** It is a client component so that only the cells travel with the page's data, and not the markup around each. */
export function DataTable({ label, columns, rows, sort, omitted }: Props): ReactNode {
  const shown = columns.filter(({ id }) => !omitted?.includes(id));
  const classes = shown.map(({ numeric, className }) => clsx(numeric && "text-right", className) || undefined);
  return (
    <TableCard label={label}>
      <thead>
        <tr>
          {shown.map((column, index) => {
            const order = sort?.id === column.id && (sort.desc ? "desc" : "asc");
            return (
              <th
                key={column.id}
                scope="col"
                className={classes[index]}
                aria-sort={order ? `${order}ending` : undefined}
              >
                {column.sortHref ? (
                  <Link href={column.sortHref} scroll={false} className={clsx("hover:text-ink", order && "text-ink")}>
                    {column.header}
                    {order && <span aria-hidden="true">{order === "asc" ? " ↑" : " ↓"}</span>}
                  </Link>
                ) : (
                  column.header
                )}
                {column.aside && <> {column.aside}</>}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className={row.className}>
            {shown.map(({ id }, index) => (
              <td key={id} className={classes[index]}>
                {row.cells[id]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
