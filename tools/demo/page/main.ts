import { CACHE_OPTIONS } from './admin';
import { PiniaColada } from '@pinia/colada';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import DemoApp from './DemoApp.vue';

createApp(DemoApp).use(createPinia()).use(PiniaColada, CACHE_OPTIONS).mount('#app');
