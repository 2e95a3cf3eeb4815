import './styles/tokens.css';
import './styles/base.css';
import { PiniaColada } from '@pinia/colada';
import { installIssueWording } from '@waybill/contracts';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import AdminApp from './AdminApp.vue';
import { CACHE_OPTIONS } from './queries/cache';
import { router } from './router';

installIssueWording();
createApp(AdminApp).use(createPinia()).use(PiniaColada, CACHE_OPTIONS).use(router).mount('#app');
