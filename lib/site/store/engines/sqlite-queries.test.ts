import { expect, test } from "vitest";
import { eachWithStore } from "@/lib/testing/store";
import { catalog } from "../catalog";

eachWithStore();

test("times, JSON and computed columns come back as they went in, also from a statement that is used again", async () => {
  const at = new Date("2026-03-04T05:06:07.089Z");
  await catalog().looseBlob.deleteMany();
  const value = { list: [1.5, null, true], text: "5" };
  for (const name of ["first", "second"]) {
    await catalog().looseBlob.create({ data: { kind: "packs", blobId: name, at } });
    await catalog().setting.create({ data: { name, value } });
    expect(await catalog().setting.findUnique({ where: { name } })).toEqual({ name, value });
  }
  const summary = { _count: true, _max: { at: true, blobId: true } } as const;
  expect(await catalog().looseBlob.aggregate(summary)).toEqual({ _count: 2, _max: { at, blobId: "second" } });
  expect(await catalog().looseBlob.count({ where: { at: { gt: at } } })).toBe(0);
  expect(await catalog().looseBlob.count({ where: { at: { gte: at } } })).toBe(2);
  expect(await catalog().upload.aggregate({ _sum: { bytes: true } })).toEqual({ _sum: { bytes: null } });
});

test("a second row with the same id is refused with Prisma's code for it", async () => {
  const create = () => catalog().setting.create({ data: { name: "once", value: 1 } });
  await create();
  await expect(create()).rejects.toMatchObject({ code: "P2002" });
});
