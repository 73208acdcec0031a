import { type Key, messageText } from "@/lib/core/bundle";

/** What each turn of an episode in the key says, by its id, for logs that name what was retrieved and no more. */
export function turnTexts(key: Key | null): (episode: string | undefined, id: string) => string {
  const episodes = new Map<string, Map<string | undefined, string>>();
  return (episode = "", id) => {
    const turns =
      episodes.get(episode) ??
      new Map(
        (key?.sessions.get(episode) ?? [])
          .flatMap(({ messages = [] }) => messages)
          .map((message) => [message.id, `${message.name ?? message.role}: ${messageText(message)}`]),
      );
    episodes.set(episode, turns);
    return turns.get(id) ?? "";
  };
}
