export const HistoryRequests = {};

export type HistoryAnswers = Record<never, never>;
