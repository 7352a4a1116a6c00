// What a visitor does to examples/web, judged by the pixels of its canvas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { visit } from './visitor.js';

const desktop = { viewport: { width: 1000, height: 600 } };
const phone = { viewport: { width: 400, height: 700 }, deviceScaleFactor: 2, hasTouch: true };
const white = [255, 255, 255, 255];

const firstHandles = ({ viewport }) => [[0.15, 0.75], [0.7, 0.7], [0.3, 0.3], [0.85, 0.25]]
  .map(([x, y]) => [x * viewport.width, y * viewport.height]);

function onCubic(handles, t) {
  const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  return [0, 1].map((axis) => handles.reduce((sum, at, i) => sum + weights[i] * at[axis], 0));
}

// The wire and the ink have a channel above 200, and the paper, glow and threads do not.
const isBright = ([r, g, b]) => Math.max(r, g, b) > 200;
const countBright = (pixels) => pixels.filter(isBright).length;

async function assertWire(visitor, handles, isThere) {
  for (const t of [0.25, 0.4, 0.6]) {
    const color = await visitor.color(onCubic(handles, t));
    assert.equal(isBright(color), isThere, `at t = ${t} the colour is ${color}`);
  }
}

test('the wire follows each handle, and leaves its old place', () => visit(desktop, async (v) => {
  assert.equal(await v.page.evaluate(() => crossOriginIsolated), false);
  let handles = firstHandles(desktop);
  await assertWire(v, handles, true);
  for (const [i, to] of [[1, [300, 560]], [2, [900, 590]], [0, [60, 100]], [3, [960, 20]]]) {
    const moved = handles.with(i, to);
    await v.drag(handles[i], to);
    await assertWire(v, moved, true);
    if (i === 1) await assertWire(v, handles, false);
    handles = moved;
  }
  assert.ok(await v.page.isDisabled('#undo'), 'a drag lays no ink');
}));

test('a handle that is dragged about and back leaves no trace', () => visit(desktop, async (v) => {
  const home = firstHandles(desktop)[3];
  await v.page.mouse.move(...home);
  const before = await v.picture();
  await v.drag(home, [990, 590], [1200, -100], [10, 10], home);
  assert.equal(await v.picture(), before);
}));

test('ink appears in its colour, and undo, redo and clear are exact', () =>
  visit(desktop, async (v) => {
    const blank = await v.picture();
    await v.page.getByLabel('Pink').click();
    await v.drag([600, 60], [900, 60]);
    assert.deepEqual(await v.color([750, 60]), [0xff, 0x7a, 0x90, 255]);
    assert.ok(!isBright(await v.color([750, 70])));
    const inked = await v.picture();
    for (const [button, picture] of
      [['#undo', blank], ['#redo', inked], ['#clear', blank], ['#undo', inked]]) {
      await v.page.click(button);
      assert.equal(await v.picture(), picture, button);
    }
  }));

test('a pen that presses harder draws wider', () => visit(desktop, async (v) => {
  await v.write([600, 60, 1 / 3], [700, 60, 1 / 3], [800, 60, 1], [900, 60, 1]);
  assert.equal(countBright(await v.column([650, 40], 40)), 4);
  assert.equal(countBright(await v.column([850, 40], 40)), 12);
}));

test('a finger drags and draws, and a second one is ignored', () => visit(phone, async (v) => {
  const handles = firstHandles(phone);
  await v.touch([handles[1]], [[120, 400]], [[100, 600]]);
  await assertWire(v, handles.with(1, [100, 600]), true);
  await assertWire(v, handles, false);

  await v.touch([[50, 150]], [[100, 150]], [[100, 150], [50, 200]], [[200, 150], [200, 200]]);
  assert.deepEqual(await v.color([150, 150]), white);
  assert.ok(!isBright(await v.color([150, 200])));
}));

test('a dense screen gets every one of its pixels', () => visit(phone, async (v) => {
  assert.deepEqual(await v.look((canvas) => [canvas.width, canvas.height]), [800, 1400]);
  await v.touch([[250, 130]], [[350, 130]]);
  // Six CSS pixels wide, with no blur on either side.
  const across = await v.column([305, 126.5], 7);
  assert.deepEqual(across.slice(1, -1), Array(12).fill(white));
  for (const beside of [across[0], across.at(-1)]) assert.ok(beside[0] < 64);
}));

test('a resize stretches the wire and keeps the ink', () => visit(desktop, async (v) => {
  await v.drag([600, 60], [900, 60]);
  await v.page.setViewportSize(phone.viewport);
  await assertWire(v, firstHandles(phone), true);
  const wide = { viewport: { width: 1400, height: 800 } };
  await v.page.setViewportSize(wide.viewport);
  await assertWire(v, firstHandles(wide), true);
  assert.deepEqual(await v.color([750, 60]), white);
}));

test('ink lies under the wire', () => visit({ ...desktop, deviceScaleFactor: 1.5 }, async (v) => {
  const crossing = onCubic(firstHandles(desktop), 0.5);
  const before = await v.color(crossing);
  await v.page.getByLabel('Yellow').click();
  // Loops whose middle sample is on the wire.
  const loops = Array.from({ length: 61 }, (_, i) => [
    500 + 40 * Math.sin(i * Math.PI / 6) + 9 * (i - 30),
    330 + 30 * Math.cos(i * Math.PI / 6),
    0.15 + 0.75 * Math.sin(i * Math.PI / 60),
  ]);
  await v.write(...loops);
  assert.deepEqual(await v.color(crossing), before);
  assert.deepEqual(await v.color(loops[48].slice(0, 2)), [0xff, 0xd8, 0x66, 255]);
  await v.page.screenshot({ path: fileURLToPath(new URL('../../build/web.png', import.meta.url)) });
}));
