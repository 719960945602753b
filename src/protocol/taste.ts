export const TasteRequests = {};

export type TasteAnswers = Record<never, never>;
