/** Version 4. `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export function randomUuid(): string {
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (place === 'x' ? byte % 16 : 8 + (byte % 4)).toString(16);
  });
}
