import { expect, test } from "vitest";
import { agreementOf } from "./agreement";

const pairs = (count, upload, server) =>
  Array.from({ length: count }, (_, n) => ({ cluster: `${upload} ${server} ${n}`, upload, server }));

test("agreement and κ, worked out from the formula", () => {
  // They agree on 0.7, and by chance on 0.5 · 0.6 + 0.5 · 0.4.
  const agreement = agreementOf([
    ...pairs(20, true, true),
    ...pairs(5, true, false),
    ...pairs(10, false, true),
    ...pairs(15, false, false),
  ]);
  expect(agreement).toMatchObject({
    both: 20,
    onlyUpload: 5,
    onlyServer: 10,
    neither: 15,
    share: { value: 0.7, n: 50 },
  });
  expect(agreement.kappa).toBeCloseTo(0.4);
});

test("κ is unknown where both pass everything, and there is no agreement over nothing", () => {
  expect(agreementOf(pairs(3, true, true))).toMatchObject({ share: { value: 1 }, kappa: null });
  expect(agreementOf([])).toBeNull();
});
