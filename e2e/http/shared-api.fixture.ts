import { prepareWithOwner } from '@waybill/testing';
import { afterAll, beforeAll } from 'vitest';

/** As `sharedProduct`, for tests that deliver nothing: when scaled out, it starts no worker. */
export function sharedApi(mode, env = {}) {
  const product = {};
  beforeAll(async () => {
    product.instance = await prepareWithOwner(mode, env);
    await product.instance.launch(mode === 'embedded' ? 'serve' : 'api');
    product.admin = await product.instance.signIn();
  });
  afterAll(() => product.instance?.dispose());
  return product;
}
