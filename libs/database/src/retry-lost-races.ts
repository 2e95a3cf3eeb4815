import { lostARace } from './errors';

const RETRIES = 5;

/** Runs a transaction again when the database undid it to let another through. */
export async function retryLostRaces<Result>(transaction: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await transaction();
    } catch (error) {
      if (!lostARace(error) || tries > RETRIES) throw error;
    }
  }
}
