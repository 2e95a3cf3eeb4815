/** At most so many attempts begin in any stretch of so many seconds. */
export interface SendRate {
  requests: number;
  perSeconds: number;
}
