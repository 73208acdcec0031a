/** Builders of made-up records in tau2-bench's shapes. */
export const says = (role: string, content: string) => ({ role, content, tool_calls: null });

export const calls = (role: string, name: string, args: object = {}) => ({
  role,
  content: null,
  tool_calls: [{ id: `call-${name}`, name, arguments: args, requestor: role }],
});

export const returns = (requestor: string, content: string) => ({ role: "tool", id: "call", content, requestor });

export const dbReward = (reward: number) => ({
  reward,
  db_check: { db_match: reward === 1, db_reward: reward },
  reward_basis: ["DB"],
  reward_breakdown: { DB: reward },
});
