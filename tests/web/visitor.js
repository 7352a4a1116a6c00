// Serves build/web as plain files, and visits it in headless Chromium by mouse, pen and touch.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const site = new URL('../../build/web/', import.meta.url);
const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

const server = createServer((request, response) => {
  const name = basename(request.url) || 'index.html';
  readFile(new URL(name, site)).then(
    (bytes) => response.writeHead(200, { 'Content-Type': types[extname(name)] }).end(bytes),
    () => response.writeHead(404).end());
}).listen(0, '127.0.0.1').unref();
await once(server, 'listening');

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic'],
});
after(() => browser.close());

// Points are [x, y] in CSS pixels.
class Visitor {
  constructor(page, devtools) {
    this.page = page;
    this.devtools = devtools;
  }

  async drag(...points) {
    await this.page.mouse.move(...points[0]);
    await this.page.mouse.down();
    for (const point of points.slice(1)) await this.page.mouse.move(...point, { steps: 4 });
    await this.page.mouse.up();
  }

  // Each sample is [x, y, pressure].
  async write(...samples) {
    const send = (type, [x, y, force]) => this.devtools.send('Input.dispatchMouseEvent',
      { type, x, y, force, pointerType: 'pen', button: 'left', clickCount: 1 });
    await send('mousePressed', samples[0]);
    for (const sample of samples.slice(1)) await send('mouseMoved', sample);
    await send('mouseReleased', samples.at(-1));
  }

  // Each step is the places of all the fingers that are down.
  async touch(...steps) {
    let down = 0;
    for (const fingers of [...steps, []]) {
      const moved = fingers.length > down ? 'touchStart' : 'touchMove';
      down = fingers.length;
      await this.devtools.send('Input.dispatchTouchEvent', {
        type: down === 0 ? 'touchEnd' : moved,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
    }
  }

  // Calls `read(canvas, argument)` in the page, once the next frame is shown.
  async look(read, argument) {
    await this.page.evaluate(() =>
      new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return this.page.locator('canvas').evaluate(read, argument);
  }

  // The [r, g, b, a] of each of the canvas's own pixels, from a point down by `length`.
  async column(point, length) {
    const bytes = await this.look((canvas, box) => {
      const [x, y, height] = box.map((value) => Math.floor(value * devicePixelRatio));
      return [...canvas.getContext('2d').getImageData(x, y, 1, Math.max(1, height)).data];
    }, [...point, length]);
    return Array.from({ length: bytes.length / 4 }, (_, i) => bytes.slice(4 * i, 4 * i + 4));
  }

  async color(point) {
    return (await this.column(point, 0))[0];
  }

  // A digest of the whole canvas.
  picture() {
    return this.look(async (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(await crypto.subtle.digest('SHA-256', data)).join();
    });
  }
}

// Runs `act(visitor)` on a new page, and fails if the page logs or throws an error.
export async function visit(options, act) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.getByText('C++ draws every pixel').waitFor();
    await act(new Visitor(page, await page.context().newCDPSession(page)));
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}
