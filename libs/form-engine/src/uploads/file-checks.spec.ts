import { expect, it } from 'vitest';
import { mayAccept } from './file-checks';

it.each([
  ['.pdf', 'CV.PDF', '', true],
  ['.pdf', 'cv.pdf.exe', 'application/x-msdownload', false],
  ['.jpg', 'photo.jpeg', 'image/jpeg', true],
  ['.jpg', 'photo.jfif', 'image/jpeg', true],
  ['.jpg', 'photo.png', 'image/png', false],
  ['.tar.gz', 'logs.tar.gz', 'application/gzip', true],
  ['image/*', 'cv.pdf', 'application/pdf', false],
  // What a browser says of these depends on the system and on what is installed.
  ['image/*', 'photo.heic', '', true],
  ['text/csv', 'list.csv', 'application/vnd.ms-excel', true],
  ['application/zip', 'logs.zip', 'application/x-zip-compressed', true],
  // Only its content can tell what this is.
  ['.pdf', 'Scan 2031.04.13', '', true],
])('a field for %s, given %s as "%s", lets the server see it: %s', (accepted, name, type, passes) => {
  expect(mayAccept({ accept: [accepted] }, { name, type })).toBe(passes);
});
