export const PortableRequests = {};

export type PortableAnswers = Record<never, never>;
