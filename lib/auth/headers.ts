/** Carries an invitation's token with a sign-up request. */
export const INVITATION_HEADER = "x-memboard-invitation";
