/** Carries an invitation's token with a sign-up request. */
export const INVITATION_HEADER = "x-memboard-invitation";

/** The address that rate limits count by. The server sets it on every request, over whatever came. */
export const CLIENT_HEADER = "x-memboard-client";
