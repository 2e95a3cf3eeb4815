import fc from 'fast-check';
import { expect, it } from 'vitest';
import { contrastOf, fixedSchemeOf } from './page-look';
import { isMidTone, stylesOf } from './palettes';

const hex = (channels) =>
  `#${channels.map((each) => Math.round(each).toString(16).padStart(2, '0')).join('')}`;
const channelsOf = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
const mixed = (one, share, other) =>
  hex(channelsOf(one).map((channel, i) => share * channel + (1 - share) * channelsOf(other)[i]));
const colours = fc.array(fc.integer({ min: 0, max: 255 }), { minLength: 3, maxLength: 3 }).map(hex);

it('every automatic colour can be read on any background', () => {
  fc.assert(
    fc.property(colours, (background) => {
      const theme = { background };
      const styles = stylesOf(theme, fixedSchemeOf(theme));
      // As the style sheets mix the colour of help texts.
      const muted = isMidTone(theme) ? styles.text : mixed(styles.text, 0.7, background);
      for (const text of [styles.text, styles.error, muted])
        expect(contrastOf(text, background)).toBeGreaterThanOrEqual(4.5);
      expect(contrastOf(styles.accent, background)).toBeGreaterThanOrEqual(3);
    }),
    { numRuns: 2000 },
  );
});

it("a button's text can be read on any accent", () => {
  fc.assert(
    fc.property(colours, (accent) => {
      expect(contrastOf(stylesOf({ accent }, 'light')['accent-text'], accent)).toBeGreaterThanOrEqual(4.5);
    }),
  );
});
