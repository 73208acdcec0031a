/**
 * Sends a message within this process. It takes a channel, since pages and the server are bundled apart and share no
 * module.
 */
export function post(channelName: string, message: string | null): void {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage(message);
  channel.close();
}
