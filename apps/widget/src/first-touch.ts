// The script for a site's pages that have no form. Loading it says that the visitor has consented.
import { forget, remember } from '@waybill/form-engine';

Object.assign(globalThis, { waybillFirstTouch: { forget, remember } });
remember();
