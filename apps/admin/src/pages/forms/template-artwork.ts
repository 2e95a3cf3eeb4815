// A template's cover is a few lines of drawing, so that the admin ships no pictures.
import type { FormDefinition } from '@waybill/domain';
import { api } from '../../api/client';
import { uploadImage } from '../../queries/images';
import { encode } from '../builder/look/prepare-image';

const [WIDTH, HEIGHT] = [2000, 1200];

type Pen = CanvasRenderingContext2D;

function disc(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

const DRAWINGS = {
  hills(pen: Pen) {
    disc(pen, '#eaf5e6', 0, 0, 2 * WIDTH);
    disc(pen, '#fbd879', 1380, 560, 92);
    for (const [row, colour] of ['#bfe0bd', '#8cc79b', '#4fa273', '#1f7a4d'].entries()) {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.moveTo(0, HEIGHT);
      for (let x = 0; x <= WIDTH; x += 8)
        pen.lineTo(x, 590 + 54 * row + 38 * Math.sin(x / (210 + 40 * row) + 2.1 * row));
      pen.lineTo(WIDTH, HEIGHT);
      pen.fill();
    }
  },
  arches(pen: Pen) {
    const colours = ['#7c2d12', '#c2410c', '#ea7a3b', '#f8b577', '#fde3c0'];
    for (let row = -1; row * 150 < HEIGHT + 300; row++) {
      for (let x = (row % 2) * 300 - 200; x < WIDTH + 300; x += 600) {
        for (const [ring, colour] of colours.entries()) disc(pen, colour, x, row * 150, 300 - 58 * ring);
      }
    }
  },
};

export type Artwork = keyof typeof DRAWINGS;

/** At the canvas's own size. */
export function drawArtwork(canvas: HTMLCanvasElement, artwork: Artwork): void {
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(canvas.width / WIDTH, canvas.height / HEIGHT);
  DRAWINGS[artwork](pen);
}

/** Gives a form that was just made from a template its cover. */
export async function addCover(id: string, definition: FormDefinition, artwork: Artwork): Promise<void> {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  drawArtwork(canvas, artwork);
  const cover = await uploadImage(id, await encode(canvas, 'image/jpeg'));
  const body = { definition: { ...definition, theme: { ...definition.theme, cover } }, editCount: 0 };
  await api.put('/api/v1/forms/{id}/draft', { path: { id }, body });
}
