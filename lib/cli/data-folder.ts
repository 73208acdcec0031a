/** Readies the data folder for a command that works on it directly, whether or not the site is running. */
export async function openDataFolder(): Promise<void> {
  await (await import("@/lib/store/migrate")).migrate();
}
