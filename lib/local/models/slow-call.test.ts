import { expect, onTestFinished, test, vi } from "vitest";
import { ChatModel } from "./chat-model";
import { ModelSettings } from "./model-settings";
import { complete, scriptedServer } from "./testing/scripted-server";

// It has a file to itself, since undici starts one timer for all deadlines, and that must start on the fake clock.
test("a call may take longer than the 300 seconds that Node allows by default", async () => {
  const { endpoint } = await scriptedServer(async (response) => {
    await vi.advanceTimersByTimeAsync(400_000);
    complete(response, "At last.");
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const model = new ChatModel(ModelSettings.parse({ endpoint, model: "m", timeout: 600, retries: 0 }));
  expect(await model.askWhole({ messages: [], maxTokens: 1 })).toBe("At last.");
});
