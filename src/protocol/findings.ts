export const FindingsRequests = {};

export type FindingsAnswers = Record<never, never>;
