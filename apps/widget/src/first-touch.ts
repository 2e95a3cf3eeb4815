// The script for a site's pages that have no form. What it exports is the page's `waybillFirstTouch`.
import { forget, remember } from '@waybill/form-engine';

remember();

export { forget, remember };
