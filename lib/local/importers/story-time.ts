/** A date in a story, such as "8 May, 2023 1:56 pm", in ISO 8601. Stories have no time zone, so it is taken as UTC. */
export function storyTime(text: string | null | undefined): string | undefined {
  const time = text ? Date.parse(`${text} UTC`) : Number.NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().replace(".000", "");
}
