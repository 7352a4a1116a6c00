// Passes pointer events to board.cpp, and shows the pixels that it draws.
import loadBoard from './board.js';

const find = (selector) => document.querySelector(selector);
const canvas = find('canvas');
const context = canvas.getContext('2d');
const board = await loadBoard().catch((error) => {
  find('#status').textContent = `The WebAssembly did not load: ${error.message}`;
  throw error;
});

function show() {
  const changed = board._paint();
  const pixels = board._pixels();
  // Memory that grows gets a new buffer, so views of it are made afresh, after the calls.
  const memory = board.HEAPU8.buffer;
  const [x0, y0, x1, y1] = new Int32Array(memory, changed, 4);
  if (x1 > x0) {
    const bytes = new Uint8ClampedArray(memory, pixels, 4 * canvas.width * canvas.height);
    context.putImageData(new ImageData(bytes, canvas.width), 0, 0, x0, y0, x1 - x0, y1 - y0);
  }
  canvas.style.cursor = board._is_on_handle() ? 'grab' : '';
  find('#undo').disabled = !board._can_undo();
  find('#redo').disabled = !board._can_redo();
}

// However many events come, each frame is painted once.
let request = 0;
function on(target, type, handle) {
  target.addEventListener(type, (event) => {
    handle(event);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(show);
  });
}

// One pixel of the canvas for each of the screen's.
function resize() {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  board._resize(canvas.width, canvas.height, devicePixelRatio);
  show();
}

// A window that moves to another screen may keep its size and change its density.
function followDensity() {
  const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  density.addEventListener('change', followDensity, { once: true });
  resize();
}

// The canvas fills the window. Only a pen's pressure means anything.
const sample = (event) =>
  [event.clientX, event.clientY, event.pointerType === 'pen' ? event.pressure : 0.5];

// The pointer that is down. Any other is ignored until it lifts.
let held = null;

on(canvas, 'pointerdown', (event) => {
  if (held !== null || event.button !== 0) return;
  held = event.pointerId;
  canvas.setPointerCapture(held);
  board._press(...sample(event));
});

on(canvas, 'pointermove', (event) => {
  if (held !== null && held !== event.pointerId) return;
  // A pen reports more often than the screen refreshes, and ink wants every sample.
  const all = event.getCoalescedEvents?.() ?? [];
  for (const each of all.length > 0 ? all : [event]) board._move(...sample(each));
});

for (const type of ['pointerup', 'pointercancel']) {
  on(canvas, type, (event) => {
    if (held !== event.pointerId) return;
    held = null;
    board._release();
  });
}

on(find('#undo'), 'click', () => board._undo());
on(find('#redo'), 'click', () => board._redo());
on(find('#clear'), 'click', () => board._clear());

const pickColor = () => board._set_color(parseInt(find('input:checked').value.slice(1), 16));
for (const swatch of document.querySelectorAll('input')) {
  swatch.style.background = swatch.value;
  swatch.addEventListener('change', pickColor);
}
pickColor();

addEventListener('resize', resize);
followDensity();
find('#status').textContent = 'C++ draws every pixel of the board, in WebAssembly SIMD.';
