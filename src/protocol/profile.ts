import * as z from 'zod';
import { Where } from './where';

export type ProfileView = Record<never, never>;

export const ProfileRequests = {
  profileStep: Where.extend({ step: z.never() }),
};

export interface ProfileAnswers {
  profileStep: { done: string };
}

export type ProfileReport = Record<never, never>;
