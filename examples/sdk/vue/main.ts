import { createApp } from 'vue';
import UpgradeRequest from './UpgradeRequest.vue';

createApp(UpgradeRequest).mount('#app');
