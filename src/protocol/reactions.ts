export const ReactionsRequests = {};

export type ReactionsAnswers = Record<never, never>;
