import { api } from '../api/client';

/** Gives the name by which a theme shows it. No query holds a form's images, so none is loaded again. */
export async function uploadImage(formId: string, image: Blob): Promise<string> {
  const { name } = await api.post('/api/v1/forms/{id}/images', { path: { id: formId }, body: image });
  return name;
}
