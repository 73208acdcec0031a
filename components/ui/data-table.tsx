"use client";

import { createColumnHelper, rowSortingFeature, tableFeatures, useTable } from "@tanstack/react-table";
import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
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

const features = tableFeatures({ rowSortingFeature });
const helper = createColumnHelper<typeof features, DataRow>();

/** It is a client component so that only the cells travel with the page's data, and not the markup around each. */
export function DataTable({ label, columns, rows, sort, omitted }: Props): ReactNode {
  const shown = useMemo(() => columns.filter(({ id }) => !omitted?.includes(id)), [columns, omitted]);
  const definitions = useMemo(
    () => helper.columns(shown.map(({ id }) => helper.accessor((row) => row.cells[id], { id }))),
    [shown],
  );
  const sorting = useMemo(() => (sort ? [sort] : []), [sort]);
  const table = useTable({
    features,
    columns: definitions,
    data: rows,
    getRowId: (row) => row.id,
    state: { sorting },
    manualSorting: true,
  });
  const classes = shown.map(({ numeric, className }) => clsx(numeric && "text-right", className) || undefined);
  return (
    <TableCard label={label}>
      <thead>
        <tr>
          {shown.map((column, index) => {
            const order = table.getColumn(column.id)?.getIsSorted();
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
        {table.getRowModel().rows.map((row) => (
          <tr key={row.id} className={row.original.className}>
            {shown.map(({ id }, index) => (
              <td key={id} className={classes[index]}>
                {row.original.cells[id]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
