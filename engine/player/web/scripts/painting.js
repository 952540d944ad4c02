// Makes the canvas calls that canvas_painter.py asks for.

const sheets = new Map([[0, canvas]]);
let pen = canvas.getContext("2d", { alpha: false });
const strokes = {
  sheet: (number, width, height) => sheets.set(number, new OffscreenCanvas(width, height)),
  drop: (number) => sheets.delete(number),
  on(number) {
    pen = sheets.get(number).getContext("2d");
    pen.imageSmoothingEnabled = false;
  },
  set: (settings) => Object.assign(pen, settings),
  draw: (number, ...place) => pen.drawImage(sheets.get(number), ...place),
  glow(number, strength, x, y, side) { // all in 256ths
    pen.globalAlpha = strength / 256;
    pen.drawImage(sheets.get(number), x / 256, y / 256, side / 256, side / 256);
  },
  draw_each(all) { // five numbers for each: a sheet, and its place
    for (let at = 0; at < all.length; at += 5) {
      pen.drawImage(sheets.get(all[at]), all[at + 1], all[at + 2], all[at + 3], all[at + 4]);
    }
  },
  scatter(number, points) { // x and y by turns
    const sheet = sheets.get(number);
    for (let at = 0; at < points.length; at += 2) pen.drawImage(sheet, points[at], points[at + 1]);
  },
  hue(sixths) { // of a turn. A canvas's own filter changes the lightness too, and Safari lacks it
    const image = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height), data = image.data;
    for (let at = 0; at < data.length; at += 4) {
      const red = data[at], green = data[at + 1], blue = data[at + 2];
      const most = Math.max(red, green, blue), range = most - Math.min(red, green, blue);
      if (!range) continue;
      let hue = (red - green) / range + 4;
      if (most === red) hue = (green - blue) / range;
      else if (most === green) hue = (blue - red) / range + 2;
      for (let channel = 0; channel < 3; channel++) {
        const along = (5 - 2 * channel + hue + sixths) % 6;
        data[at + channel] = most - range * Math.max(0, Math.min(along, 4 - along, 1));
      }
    }
    pen.putImageData(image, 0, 0);
  },
  movie: (path, seconds, ...place) => paintMovie(path, seconds, place),
  box(colour, ...place) {
    pen.fillStyle = colour;
    pen.fillRect(...place);
  },
};

page.paint = (json) => {
  if (movie) movie.isShown = false;
  for (const [name, ...values] of JSON.parse(json)) strokes[name] ? strokes[name](...values) : pen[name](...values);
  if (movie && !movie.isShown) closeMovie();
};

async function decodeAll(kind, decode) {
  const decoded = await Promise.all(JSON.parse(game.paths(kind)).map((path, at) =>
    decode(asset(path), at + 1).then((result) => [[path, result]], () => (console.warn(`${path} cannot be read`), []))));
  return JSON.stringify(Object.fromEntries(decoded.flat()));
}

async function decodeImage(content, number) {
  const image = await createImageBitmap(new Blob([content]), { colorSpaceConversion: "none" });
  sheets.set(number, image);
  return [number, image.width, image.height];
}

async function decodeFont(content, number) {
  document.fonts.add(await new FontFace(`font${number}`, content).load());
  return `font${number}`;
}
