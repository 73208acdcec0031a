/** Tells the rest of this process. Pages and the server around them are bundled apart, and share no module. */
export function post(channelName: string, message: string | null): void {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage(message);
  channel.close();
}
