export const ClaimsRequests = {};

export type ClaimsAnswers = Record<never, never>;

export type ClaimsReport = Record<never, never>;
