export { RateLimits, type RateLimit } from './rate-limits';
