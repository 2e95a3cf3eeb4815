export { InsightsModule } from './insights.module';
export { InsightsService } from './insights.service';
export { recentResponses } from './recent-responses';
export { Tallier } from './tallier';
export { TalliesModule } from './tallies.module';
export { VisitCounter } from './visit-counter';
